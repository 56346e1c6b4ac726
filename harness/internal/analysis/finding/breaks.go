package finding

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/spec"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Break is the first step that failed or hung under one column, with what a check would say of it.
type Break struct {
	Column  trace.Column `json:"engine"`
	Step    string       `json:"step"`
	Rule    string       `json:"rule"`
	Message string       `json:"message"`
	// Explained is false if the finding names no cause, and only repeats what the engine or the API server said.
	Explained bool `json:"explained"`
	// Object is the one that is blamed, and Cause is the same for two breaks that differ only in their names and kinds.
	Object trace.ID `json:"object,omitempty"`
	Cause  string   `json:"-"`
}

// Breaks judges the broken steps of the first scenario of any run, which need not be a check.
func Breaks(run *results.Run) (breaks []Break) {
	for _, traced := range run.Cells {
		if traced.Trouble() != "" {
			continue
		}
		// A check skips the steps after a broken one.
		first := slices.IndexFunc(traced.Steps, trace.Step.Broke)
		if first < 0 {
			continue
		}
		var own []Break
		for _, v := range guarantee.Check(asCheck(run.Scenarios[0], traced)) {
			if v.BreaksStep && v.Step.Index == first {
				own = append(own, breakOf(v))
			}
		}
		// One object without a cause is enough to leave the step unexplained.
		breaks = append(breaks, own[max(0, slices.IndexFunc(own, func(b Break) bool { return !b.Explained }))])
	}
	return breaks
}

func breakOf(v guarantee.Violation) Break {
	c := fromViolation(v, cause.Explain(v, cause.All))
	onlyQuotes := slices.Contains([]guarantee.Breach{guarantee.Refused, guarantee.GivesUp, guarantee.Blocked, guarantee.PodRefused}, v.Breach)
	return Break{
		Column:    v.Step.Column,
		Step:      v.Step.Label(),
		Rule:      c.Rule,
		Message:   v.Step.Namer.Text(c.Message),
		Explained: c.Cause != "" || !onlyQuotes,
		Object:    v.Step.Namer.Object(v.Step.Object(c.Ref)),
		Cause:     c.Rule + ": " + c.Cause,
	}
}

// asCheck makes a check of one cell. Outside a check each cell has a release of its own, and the chart's objects are listed for a stand-in.
func asCheck(scenario results.Scenario, cell trace.Cell) *facts.Cell {
	check := &results.Check{Run: results.Run{Scenarios: []results.Scenario{scenario}}, Request: results.Request{Wanted: scenario.Wanted}}
	known := facts.NewScenario(check, scenario)
	known.SameChart = !slices.ContainsFunc(scenario.Spec.Steps, func(step spec.StepSpec) bool {
		return step.Op != trace.Install && (step.Chart+step.Values != "" || step.Set != nil)
	})
	return known.NewCell(cell.UnderStandIn())
}

// Harms lists what a check would hold against one cell of any run. A Job that fails is left out, since that is the chart's doing.
func Harms(scenario results.Scenario, cell trace.Cell) (harms []Break) {
	for _, v := range guarantee.Check(asCheck(scenario, cell)) {
		if v.Severity != results.Info && v.Breach != guarantee.JobFails {
			harms = append(harms, breakOf(v))
		}
	}
	return harms
}
