package run

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// plan returns a job for each cell of the scenario.
func (x *Session) plan(s *scenario.Scenario, firstRepeat, lastRepeat int) (jobs []*job) {
	shape := footprintOf(s)
	for repeat := firstRepeat; repeat <= lastRepeat; repeat++ {
		for _, place := range x.sites {
			for _, e := range place.engines {
				if (s.Columns == nil || slices.Contains(s.Columns, e.Column())) && cmp.Or(s.OnlyTool, e.Column().Tool) == e.Column().Tool {
					jobs = append(jobs, x.name(&job{scenario: s, footprint: shape, engine: e, site: place}, repeat))
				}
			}
		}
	}
	return jobs
}

// name gives the job its release, and a cell that proves nothing until it has run.
func (x *Session) name(j *job, repeat int) *job {
	home := j.scenario.Home()
	if !j.scenario.IsUsers() {
		// Argo CD 2 claims objects by the release's name across the whole cluster, so no two cells share one.
		home = home.In(trace.ReleaseName(int(x.sequence.Add(1))))
		x.secrets.Show(home.Name)
	}
	j.release, j.namespace = home.Name, home.Namespace
	j.cell = &trace.Cell{
		Scenario:    j.scenario.Name,
		Column:      j.engine.Column(),
		Repeat:      repeat,
		Release:     j.release,
		Namespace:   j.namespace,
		SharedKinds: j.scenario.Namer().SharedKinds,
		Problem:     "the run ended before this cell began",
	}
	for _, step := range j.scenario.Steps {
		unreached := trace.Step{Op: step.Op, Name: step.Name, Outcome: trace.Inconclusive, Message: "not reached", Events: []trace.Event{}}
		j.cell.Steps = append(j.cell.Steps, unreached)
	}
	return j
}
