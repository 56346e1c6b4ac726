package run

import (
	"context"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// FaultsDir is the folder of a run's that holds the reports on --faults.
const FaultsDir = "faults"

// Disturb follows Run. It puts failures into each scenario, and returns their findings with the folder for them.
func (q *Request) Disturb(ctx context.Context, clean *results.ScenarioRun) (_ *results.Repository, out string, err error) {
	options := q.Options
	options.Out, options.Repeat = filepath.Join(q.Out, FaultsDir), 1
	if err := options.PrepareOut(); err != nil {
		return nil, "", err
	}
	trials := trial.Trials{Options: options}
	all := &results.Repository{Request: results.Request{Chart: FaultsDir}}
	all.Conditions = clean.Conditions
	for _, s := range q.selected {
		row := results.Release{Name: s.Name, NotChecked: "the run ended before its turn"}
		if err == nil && all.Problem == "" && ctx.Err() == nil {
			own := clean.Only(s.Name)
			probes := probe.Faults(s, own.Cells, q.Faults.Kinds)
			row.NotChecked = ""
			row.Check, err = q.Faults.Disturb(own, probes, func(variants []*scenario.Scenario) (*results.Run, error) { return trials.Run(ctx, variants) })
			all.Add(row.Check.Conditions)
		}
		all.Releases = append(all.Releases, row)
	}
	return all, options.Out, trials.Conclude(ctx, all, err)
}
