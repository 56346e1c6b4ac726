package terminal

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// matrix says for each scenario what happened under which columns. A table would need abbreviations to fit.
func (p *Printer) matrix(run *results.Run) {
	p.line()
	p.line(span{faint, "cluster: " + run.Cluster.String()})
	group := ""
	for i, row := range run.Matrix {
		if next := run.Scenarios[i].Spec.Group; next != group && len(run.Matrix) > drawnScenarios {
			group = next
			p.line(span{faint, "-- " + phrase.Line(group)})
		}
		p.line(span{bold, phrase.Line(row.Scenario)}, span{verdictStyles[row.Verdict], "  " + words.Verdict(row.Verdict)})
		for _, alike := range words.GroupAlike(row) {
			tone := plain
			if alike.Verdict != results.AsExpected {
				tone = verdictStyles[alike.Verdict]
			}
			p.wrapped(tone, "   "+phrase.Line(alike.Titles)+": ", alike.Seen)
		}
	}
}

// steps says how the steps of a check and of its probes ended under each column.
func (p *Printer) steps(run *results.Run) {
	p.Heading("What ran, on the cluster " + run.Cluster.String() + ":")
	for _, s := range words.Listed(run) {
		if s.Probe != nil {
			p.wrapped(faint, "   ", "As a probe, which hookdiff added: "+s.Probe.About)
		}
		for _, cell := range run.Only(s.Name).Cells {
			p.wrapped(plain, "   - ", "Under "+cell.Column.Title()+": "+words.Steps(cell)+".")
		}
	}
}

// closing comes just before a check's verdict: a line for each finding that fails it, and the next command.
func (p *Printer) closing(o words.Overview, threshold results.Severity) {
	failing := slices.DeleteFunc(slices.Clone(o.Findings), func(f results.Finding) bool { return !f.Fails(threshold) })
	if len(failing) > 0 {
		p.Heading("What fails the check:")
	}
	for _, f := range failing[:min(len(failing), mostClosing)] {
		p.wrapped(plain, "   - ", words.Brief(f))
	}
	if len(failing) > mostClosing {
		p.line(span{plain, "   - and " + phrase.Count(len(failing)-mostClosing, "more finding") + ", above"})
	}
	if o.Next != "" {
		p.wrapped(plain, "next: ", o.Next)
	}
}

const mostClosing = 6
