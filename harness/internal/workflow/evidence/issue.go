package evidence

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// issue has the headings of the project's own bug template, in its order.
func (c Case) issue(dir string, bug symptom) string {
	title := c.title()
	sections := engines.Named(c.Project).BugReport(engine.Report{
		Happened:     markdown.Text(title) + "\n\n" + c.seen(bug),
		Expected:     c.expected(bug),
		Reproduction: c.reproduction(bug),
		Timelines:    c.timelines(),
		Versions:     c.versions(),
		Kubernetes:   markdown.Block("", c.run().Cluster.Kubernetes),
		Log:          func(server string, telling *regexp.Regexp) string { return c.serverLog(dir, server, telling) },
	})
	text := "# " + markdown.Text(phrase.Shorten(title, 200)) + "\n"
	for _, section := range sections {
		text += "\n" + section.Heading + "\n\n" + section.Text
	}
	return text
}

func (c Case) title() string {
	if c.Finding != nil {
		return c.Finding.Message
	}
	// The claim is of today's releases, and would belie what an older one shows.
	for _, change := range c.Scenario.Spec.Changes {
		if old := (trace.Column{Tool: change.Tool, Version: change.Before}); slices.Contains(c.run().Columns, old) && change.Tool == c.Project {
			return fmt.Sprintf("%s lacks what %s has: %s", old.Title(), change.After, change.What)
		}
	}
	return c.Scenario.Spec.Claim
}

// cells has those repeats first that show the scenario's bug, since the first is the one that is told.
func (c Case) cells(column trace.Column) []trace.Cell {
	var showing, others []trace.Cell
	for _, cell := range c.run().Repeats()[results.Key{Scenario: c.Scenario.Name, Column: column}] {
		if slices.ContainsFunc(cell.Views(), func(view trace.View) bool { return holds(c.bug().Shows[view.Label()], view) }) {
			showing = append(showing, cell)
		} else {
			others = append(others, cell)
		}
	}
	return slices.Concat(showing, others)
}

// sides splits the engines into the project's and the other tool's.
func (c Case) sides() (ours, theirs []trace.Column) {
	for _, column := range c.run().Columns {
		if column.Tool == c.Project {
			ours = append(ours, column)
		} else {
			theirs = append(theirs, column)
		}
	}
	return ours, theirs
}

func (c Case) seen(bug symptom) string {
	var text strings.Builder
	ours, _ := c.sides()
	reference, _ := judge.Behaviour(c.cells(bug.sound))
	for _, column := range ours {
		cells, title := c.cells(column), column.Title()
		if c.Finding != nil {
			fmt.Fprintf(&text, "- %s showed it in %d of %d repeats.\n", title, c.Shown[column], len(cells))
			continue
		}
		if column == bug.column && bug.isRace {
			fmt.Fprintf(&text, "- %s, in %d of %d repeats: %s\n", title, c.holdsIn(column, bug.step, bug.sentence), len(cells), markdown.Text(bug.words()))
			continue
		}
		behaviour, _ := judge.Behaviour(cells)
		count := behaviour.Repeats
		if len(behaviour.Race) > 0 {
			count = behaviour.Race[0].Count
		}
		fmt.Fprintf(&text, "- %s, in %d of %d repeats:\n", title, count, len(cells))
		found := judge.Diverge(behaviour, reference)
		for _, d := range found[:min(len(found), 6)] {
			fmt.Fprintf(&text, "  - %s: %s\n", markdown.Text(d.Step), markdown.Text(d.Sentence))
		}
		if len(found) == 0 {
			text.WriteString("  - It does as its timeline shows.\n")
		}
	}
	if written := c.bug(); written.Function != "" {
		fmt.Fprintf(&text, "\nThe function at fault is %s.\n", markdown.Code(written.Function))
	}
	return text.String()
}

// bug is what the scenario says of the project's fault, if anything.
func (c Case) bug() spec.Bug {
	if bug := c.Scenario.Spec.Bug; bug != nil && bug.Tool == c.Project {
		return *bug
	}
	return spec.Bug{}
}

func (c Case) expected(bug symptom) string {
	text, written := "The chart's steps succeed, and its objects stay as the chart declares them.", c.bug()
	if bug.sound != bug.column {
		text = fmt.Sprintf("The same chart behaves as it does under %s, whose timeline is given too, or the difference is documented.", bug.sound.Title())
	}
	text = cmp.Or(markdown.Text(written.Expected), text) + "\n"
	if written.Docs != "" {
		text += "\nSee " + markdown.Link(written.Docs, written.Docs) + "\n"
	}
	for _, documented := range c.Documented {
		text += fmt.Sprintf("\nBy %s: %s\n", markdown.Link("the docs", documented.Source), markdown.Text(documented.Text))
	}
	for _, link := range c.Scenario.Spec.Links {
		text += "\nRelated: " + markdown.Link(link, link) + "\n"
	}
	return text
}

// maxLines keeps the issue within what GitHub takes.
const maxLines = 60

func (c Case) timelines() string {
	var text strings.Builder
	ours, theirs := c.sides()
	for _, column := range slices.Concat(ours, theirs) {
		var lines []string
		for _, view := range c.cells(column)[0].Views() {
			if view.Outcome == trace.Skipped {
				continue
			}
			lines = append(lines, fmt.Sprintf("%s (%s): %s", view.Label(), view.How, view.Outcome))
			details := words.Timeline(view)
			if len(details) > maxLines {
				details = append(details[:maxLines], fmt.Sprintf("and %d more, in results.json", len(details)-maxLines))
			}
			for _, blocker := range view.Blockers {
				details = append(details, phrase.Blocker(view.Namer, blocker))
			}
			if view.Outcome != trace.Succeeded && view.Message != "" {
				details = append(details, "says: "+phrase.Shorten(phrase.Line(view.Namer.Text(view.Message)), 600))
			}
			for _, line := range details {
				lines = append(lines, "  "+line)
			}
		}
		fmt.Fprintf(&text, "%s, in the order of the store's revisions:\n\n%s\n", column.Title(), markdown.Block("text", strings.Join(lines, "\n")))
	}
	return text.String()
}

func (c Case) reproduction(bug symptom) string {
	needs, command := scriptNeeds(performers(c.Scenario, bug.column)), "./reproduce.sh"
	if needsHookdiff(c.Scenario, bug) {
		needs, command = "hookdiff", command+" PROGRAM"
	}
	text := "The attached folder has the chart in `scenario/`. Its script exits 1 while the bug is there, and 0 once it is fixed. It needs " + needs + ":\n\n" +
		markdown.Block("shell", command) + "\n"
	// A user's own chart is theirs to paste.
	if sources := c.run().Scenarios[0].Sources; c.Finding == nil && len(sources) <= 4 {
		for _, source := range sources {
			text += markdown.Code(source.Name) + "\n\n" + markdown.Block("yaml", source.Text) + "\n"
		}
	}
	where := "a kind cluster"
	if c.run().Cluster.Type == results.EmbeddedCluster {
		where = "real etcd, kube-apiserver and kube-controller-manager with a simulated node, where no Pod really ran"
	}
	text += fmt.Sprintf("Recorded by hookdiff from watches and the audit log, on %s (Kubernetes %s).", where, markdown.Text(c.run().Cluster.Kubernetes))
	for _, tool := range toolsOf(c.run().Columns) {
		text = strings.TrimSpace(text + " " + tool.HowItRan)
	}
	return text + "\n"
}

func (c Case) versions() string {
	var lines []string
	for _, column := range c.run().Columns {
		lines = append(lines, strings.Replace(column.String(), "@", ": v", 1))
	}
	return markdown.Block("shell", strings.Join(lines, "\n")) + "\nSettings:\n\n" + markdown.Block("text", strings.Join(c.run().Settings, "\n"))
}

// serverLog quotes the lines about one cell, from the logs that are masked already.
func (c Case) serverLog(dir, server string, telling *regexp.Regexp) string {
	ours, _ := c.sides()
	// A cell may have had an engine of its own, whose logs have a number in their names.
	names, _ := fs.Glob(os.DirFS(dir), outdir.LogDir+"/"+engine.SiteName(ours[0])+"*-"+server+".log")
	release := c.cells(ours[0])[0].Release
	for _, name := range names {
		if log, err := os.ReadFile(filepath.Join(dir, name)); err == nil && strings.Contains(string(log), release) {
			return quoteLog(name, string(log), release, telling)
		}
	}
	return "The controller's log was not saved.\n"
}

func quoteLog(name, log, release string, telling *regexp.Regexp) string {
	var lines []string
	for line := range strings.Lines(log) {
		if strings.Contains(line, release) && telling.MatchString(line) && len(lines) < maxLines/2 {
			lines = append(lines, phrase.Shorten(strings.TrimSpace(line), 260))
		}
	}
	return "From " + markdown.Code(name) + ":\n\n" + markdown.Block("", strings.Join(lines, "\n"))
}
