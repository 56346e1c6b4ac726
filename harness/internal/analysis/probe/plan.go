package probe

import (
	"context"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Probe is a scenario that is yet to be rendered, and what the results will say of it.
type Probe struct {
	*scenario.Scenario
	Note results.Probe
}

// planner holds a studied scenario, and the cells in which it ran.
type planner struct {
	*scenario.Scenario
	cells     []trace.Cell
	simulated bool
	repeated  []results.ProbeKind
}

// Plan returns the probes that the chart gives a reason for, each under the columns that got far enough for it to show anything.
// Those of the kinds in repeated need no reason, since an earlier check had one.
func Plan(ctx context.Context, s *scenario.Scenario, run *results.Run, repeated []results.ProbeKind, renderers chart.Renderers) ([]Probe, error) {
	p := planner{Scenario: s, cells: run.Cells, simulated: run.Cluster.Type == results.EmbeddedCluster, repeated: repeated}
	raised, err := p.raisedVersion(ctx, renderers)
	probes := slices.Concat(raised, p.freshInstall(), p.timePassing(), p.retries())
	// Real Pods do what they do, so there is nothing to assume of them.
	if p.simulated {
		probes = slices.Concat(probes, p.waitsForJob(), p.operatorFinalizer(), p.hookWrites(), p.slowWebhook(), p.hookFailsOnce())
	}
	return slices.DeleteFunc(probes, func(probe Probe) bool { return len(probe.Columns) == 0 }), err
}

func (p planner) newProbe(name string, kind results.ProbeKind, about string, steps ...scenario.Step) Probe {
	for i := range steps {
		steps[i].Companions = nil
	}
	s := p.WithSteps(steps...)
	// The results sort scenarios by name, and so keep the one that was asked for first.
	s.Name = p.Name + ", " + name
	s.Spec.Claim = about
	s.Spec.Assume = slices.Clone(s.Spec.Assume)
	return Probe{Scenario: s, Note: results.Probe{Kind: kind, About: about}}
}

func (p planner) install() scenario.Step { return p.Newest().As(trace.Install) }

func (p planner) repeats(kind results.ProbeKind) bool { return slices.Contains(p.repeated, kind) }

// startsOlder is true for a check that installs an older release, and so meets the newer one only as an upgrade.
func (p planner) startsOlder() bool { return !p.Steps[0].RendersLike(p.Newest()) }

// freshInstall is the check as it would be without the older release, which therefore hides nothing.
func (p planner) freshInstall() []Probe {
	if !p.startsOlder() {
		return nil
	}
	var steps []scenario.Step
	for _, written := range p.Spec.Steps {
		step := p.Newest()
		step.StepSpec = written
		steps = append(steps, step)
	}
	probe := p.newProbe("fresh install", results.FreshInstall, "The same steps with the newer release alone, since the check installed the older one.", steps...)
	probe.Columns = p.unbroken(trace.Install)
	return []Probe{probe}
}

// unbroken returns the columns that were asked for such a step, and succeeded in it and in all before it.
// Probes run the newer release alone, so what broke with an older one keeps no column out.
func (p planner) unbroken(op trace.Op) []trace.Column {
	var columns []trace.Column
	for _, cell := range p.cells {
		succeeded := slices.ContainsFunc(cell.Steps, func(step trace.Step) bool {
			return step.Op == op && (step.Outcome == trace.Succeeded || (p.startsOlder() && step.Outcome != trace.Unsupported))
		})
		if succeeded && cell.Trouble() == "" {
			columns = append(columns, cell.Column)
		}
	}
	return columns
}

// current returns the studied documents of the chart that is being checked, without its tests.
func (p planner) current() []chart.Document {
	rendered := chart.ByRef(p.Newest().Documents)
	return slices.DeleteFunc(slices.Clone(p.Documents), func(d chart.Document) bool {
		return d.IsTest() || d.Name == "" || rendered[d.Ref].Content == nil || rendered[d.Ref].Hook() != d.Hook()
	})
}
