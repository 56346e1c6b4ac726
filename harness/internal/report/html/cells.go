package html

import (
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

type cell struct {
	Engine, Title, Class, Seen, Verdict, Problem, Rerun, Log string
	Race                                                     []string
	Mismatches                                               []results.Mismatch
	Steps                                                    []step
	RunsHelm                                                 bool
	// Setup lists the objects that were there before the first step.
	Setup []trace.ID
	// Partings maps another engine to where this cell first parts from it.
	Partings map[trace.Column]results.Parting
}

type step struct {
	Name, Ending, How, Message, Fault string
	Outcome                           trace.Outcome
	Events                            []event
	Blockers                          []blocker
}

type blocker struct {
	ID, Needs trace.ID
	Text      string
}

type event struct {
	ID      trace.ID
	Action  trace.Action
	Actor   string `json:",omitempty"`
	Note    string `json:",omitempty"`
	Attempt int    `json:",omitempty"`
}

func newCell(traced trace.Cell, square results.Square) cell {
	c := cell{
		Engine:     square.Column.String(),
		Title:      square.Column.Title(),
		RunsHelm:   trace.ToolNamed(square.Column.Tool).RunsHelm,
		Class:      square.Class,
		Seen:       words.Seen(square),
		Verdict:    words.Verdict(square.Verdict),
		Problem:    square.Problem,
		Log:        traced.Log,
		Mismatches: square.Mismatches,
		Partings:   square.Partings,
	}
	for _, variant := range square.Race {
		c.Race = append(c.Race, phrase.Count(variant.Count, "time")+": "+variant.Result)
	}
	for _, e := range traced.Setup {
		c.Setup = append(c.Setup, traced.Namer().Event(e))
	}
	for _, step := range traced.Steps {
		c.Steps = append(c.Steps, newStep(step, traced.Namer()))
	}
	return c
}

func newStep(traced trace.Step, namer trace.Namer) step {
	s := step{Name: traced.Label(), Outcome: traced.Outcome, Ending: words.Ending(traced), How: traced.How, Message: namer.Text(traced.Message)}
	if traced.Fault != nil && traced.Fault.Fired {
		s.Fault = traced.Fault.String()
	}
	for _, e := range traced.Events {
		shown := event{ID: namer.Event(e), Action: e.Action, Actor: e.Actor, Note: namer.Text(e.Message), Attempt: e.Attempt}
		if len(e.Changed) > 0 {
			shown.Note = "it changed " + strings.Join(e.Changed, ", ")
		}
		if e.ByEngine() {
			shown.Actor = trace.ToolNamed(e.Actor).Title
		}
		s.Events = append(s.Events, shown)
	}
	for _, b := range traced.Blockers {
		shown := blocker{ID: namer.ID(b.Ref, ""), Text: phrase.Blocker(namer, b)}
		if b.Needs != nil && b.Cause == trace.CauseMissing {
			shown.Needs = namer.ID(*b.Needs, "")
		}
		s.Blockers = append(s.Blockers, shown)
	}
	return s
}
