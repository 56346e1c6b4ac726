package facts

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Scenario is what the cells of one scenario of a check have in common.
type Scenario struct {
	results.Scenario
	// Whole stands for the chart, where a finding is about no one object.
	Whole trace.Ref
	// Older is the chart that is installed first, and Newer the one that is upgraded to. Any has the objects of both.
	Older, Newer, Any *Chart
	// SameChart is true if the upgrade changes neither the chart nor the values.
	SameChart bool
	// Simulated is true if none of the chart's code ran.
	Simulated bool
	FailJobs  []string
	// Change is what a change to a repository does to the release, or "". It is "" for a probe.
	Change results.Change
	// Doubtful is that of the request.
	Doubtful []results.Supposed
	wanted   map[string][]trace.ID
}

// NewScenario takes one of the scenarios of a check of one release.
func NewScenario(run *results.Check, scenario results.Scenario) *Scenario {
	s := &Scenario{
		Scenario:  scenario,
		Whole:     trace.Ref{Kind: "Chart", Name: run.Scenarios[0].Name},
		Any:       newChart(scenario.Objects),
		SameChart: run.Request.From == "",
		Simulated: run.Cluster.Type != results.KindCluster,
		FailJobs:  run.Request.FailJobs,
		Change:    run.Request.Change,
		Doubtful:  run.Request.Doubtful,
		wanted:    run.Request.Wanted,
	}
	s.Older, s.Newer = versions(scenario.Objects)
	if probe := scenario.Probe; probe != nil {
		s.wanted, s.Change = probe.Wanted, ""
		differs := func(o trace.Object) bool { return o.Earlier != nil || o.Is(trace.Dropped) || o.Is(trace.Introduced) }
		s.SameChart = probe.Kind != results.RaisedVersion && !slices.ContainsFunc(scenario.Objects, differs)
	}
	return s
}

// IsProbe reports whether the scenario is a probe of that kind.
func (s *Scenario) IsProbe(kind results.ProbeKind) bool {
	return s.Probe != nil && s.Probe.Kind == kind
}

// Cells returns the scenario's conclusive cells, in the order of the run's columns.
func (s *Scenario) Cells(run *results.Check) (cells []*Cell) {
	for _, column := range run.Columns {
		for _, cell := range run.Cells {
			if cell.Scenario == s.Name && cell.Column == column && cell.Trouble() == "" {
				cells = append(cells, s.NewCell(cell))
			}
		}
	}
	if s.Probe != nil && s.Probe.Kind.FollowsFailure() {
		for _, asked := range NewScenario(run, run.Scenarios[0]).Cells(run) {
			if at := slices.IndexFunc(cells, func(cell *Cell) bool { return cell.Column == asked.Column }); at >= 0 {
				cells[at].Undisturbed = asked
			}
		}
	}
	return cells
}

// Cell is one engine's trace.
type Cell struct {
	*Scenario
	Column trace.Column
	Steps  []*Step
	// Undisturbed is the same column's cell with no failure, or nil if this one has none put in.
	Undisturbed *Cell
	// Stored is the last state of each object that the cluster held.
	Stored []trace.Object
	stored map[trace.Ref]trace.Object
	// stories holds each object's events over all steps.
	stories map[trace.Ref][]results.Proof
}

// NewCell indexes a conclusive cell.
func (s *Scenario) NewCell(traced trace.Cell) *Cell {
	c := &Cell{
		Scenario: s,
		Column:   traced.Column,
		Stored:   traced.Objects,
		stored:   map[trace.Ref]trace.Object{},
		stories:  map[trace.Ref][]results.Proof{},
	}
	for _, object := range traced.Objects {
		c.stored[object.Ref] = object
	}
	current := s.Older
	for i, view := range traced.Views() {
		switch view.Op {
		case trace.Upgrade, trace.Adopt:
			current = s.Newer
		case trace.Rollback:
			current = s.Older
		default:
		}
		step := &Step{View: view, Cell: c, Chart: current, Column: traced.Under(view.Step), Index: i, Requests: view.Requests()}
		step.byObject = map[trace.Ref][]trace.Event{}
		for _, e := range step.Requests {
			step.byObject[e.Ref] = append(step.byObject[e.Ref], e)
			c.stories[e.Ref] = append(c.stories[e.Ref], step.proof(e))
		}
		c.Steps = append(c.Steps, step)
	}
	return c
}

// Story is the object's events over all steps, with a deletion where it was asked for.
func (c *Cell) Story(ref trace.Ref) []results.Proof { return c.stories[ref] }

// Creation returns the first event in which an engine made the object.
func (c *Cell) Creation(ref trace.Ref) (results.Proof, bool) {
	for _, p := range c.stories[ref] {
		if p.Action == trace.Created && p.ByEngine() {
			return p, true
		}
	}
	return results.Proof{}, false
}

// MadeByController is true if neither an engine nor the user created the event's object.
func (c *Cell) MadeByController(e trace.Event) bool {
	return slices.ContainsFunc(c.stories[e.Ref], func(p results.Proof) bool {
		return p.UID == e.UID && p.Action == trace.Created && !p.ByEngine() && p.Actor != trace.ActorUser
	})
}

// IsEverHook is true if any version of the chart declares the object as a hook of Helm's.
func (s *Scenario) IsEverHook(ref trace.Ref) bool {
	return slices.ContainsFunc(s.Any.Objects, func(object trace.Object) bool { return object.Ref == ref && object.IsHelmHook() })
}
