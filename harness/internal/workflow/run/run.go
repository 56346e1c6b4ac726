// Package run is the loop of `hookdiff run`: it holds scenarios to what is written and recorded of them.
package run

import (
	"context"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Request is one run of scenarios.
type Request struct {
	trial.Options
	// Names are scenarios' names, patterns or folders. With none, it is the whole catalogue.
	Names, Tags []string
	Shard       results.Shard
	// Update rewrites the recordings.
	Update bool

	// selected are the scenarios that Run took.
	selected []*scenario.Scenario
}

// Run also sets Out to the run's folder. Only bad input is an error.
func (q *Request) Run(ctx context.Context) (_ *results.ScenarioRun, updated Updated, err error) {
	scenarios, err := catalogue.Open(q.Renderers()).Select(ctx, q.Names, q.Tags)
	if err == nil && q.Update {
		err = checkUpdatable(scenarios)
	}
	if err != nil {
		return nil, updated, err
	}
	scenarios = Share(scenarios, q.Shard)
	for _, s := range scenarios {
		// The run that the failures are judged against differs from them in nothing else.
		s.Proxied = len(q.Faults.Kinds) > 0
	}
	q.selected = scenarios
	r, err := Execute(ctx, &q.Options, scenarios)
	if err != nil {
		return nil, updated, err
	}
	MarkShard(r, q.Shard)
	if q.Update {
		if updated, err = update(&r.Run, scenarios); err != nil {
			r.AddProblem(err.Error())
		}
	}
	return r, updated, nil
}

// Execute makes the run's folder, and runs the scenarios on new clusters. Only bad input is an error.
func Execute(ctx context.Context, options *trial.Options, scenarios []*scenario.Scenario) (*results.ScenarioRun, error) {
	if err := options.PrepareOut(); err != nil {
		return nil, err
	}
	trials := trial.Trials{Options: *options}
	ran, err := trials.Run(ctx, scenarios)
	r := &results.ScenarioRun{Run: *ran}
	return r, trials.Conclude(ctx, r, err)
}

// SelectOne loads the one scenario that a command takes.
func SelectOne(ctx context.Context, options trial.Options, name, command string) ([]*scenario.Scenario, error) {
	scenarios, err := catalogue.Open(options.Renderers()).Select(ctx, []string{name}, nil)
	if err == nil && len(scenarios) != 1 {
		err = fault.Inputf("%s names %d scenarios, and %s takes one", name, len(scenarios), command)
	}
	return scenarios, err
}
