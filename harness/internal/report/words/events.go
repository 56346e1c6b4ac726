package words

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Event is one line of a timeline, such as "deleted   Job/x (by ttl-after-finished-controller)".
func Event(namer trace.Namer, e trace.Event) string {
	line := string(namer.Event(e))
	switch {
	case len(e.Changed) > 0:
		line += " (" + strings.Join(e.Changed, ", ") + ")"
	case e.Action == trace.Rejected && !e.ByEngine():
		line += " (its Pod)"
	case (e.Action == trace.Deleted || e.Action == trace.Deleting) && !e.ByEngine() && e.Actor != "":
		line += " (by " + e.Actor + ")"
	}
	return fmt.Sprintf("%-9s %s", phrase.Line(string(e.Action)), phrase.Line(line))
}

// Timeline is a step's events without the noise: updates that change no field, and a `deleting` that its `deleted` follows at once.
func Timeline(step trace.View) []string {
	var lines []string
	for i, e := range step.Events {
		next := step.Events[min(i+1, len(step.Events)-1)]
		if (e.Action != trace.Updated || len(e.Changed) > 0) && (e.Action != trace.Deleting || next.Action != trace.Deleted || next.UID != e.UID) {
			lines = append(lines, Event(step.Namer, e))
		}
	}
	if len(lines) == 0 {
		return []string{"(no events)"}
	}
	return lines
}

// Proof is one of a finding's events.
func Proof(p results.Proof) string {
	return phrase.Line(fmt.Sprintf("%s, %s: %s", p.Column.Title(), p.Step, Event(trace.Namer{Namespace: p.Namespace}, p.Event)))
}

// Brief is a finding in one sentence.
func Brief(f results.Finding) string {
	var titles []string
	for _, column := range f.Columns {
		titles = append(titles, column.Title())
	}
	text := fmt.Sprintf("%s: %s", f.Ref, cmp.Or(rulebook.Describe(f.Rule), f.Rule))
	if f.Release != "" {
		text = f.Release + ", " + text
	}
	if len(titles) > 0 {
		text += " (under " + phrase.List(titles) + ")"
	}
	return text + "."
}
