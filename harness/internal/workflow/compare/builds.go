package compare

import (
	"context"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/contrast"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Builds runs the scenarios under the two engines of the options, and repeats each that differs until that can be told from luck.
// The run's folder must have been prepared. Only bad input is an error.
func Builds(ctx context.Context, options trial.Options, scenarios []*scenario.Scenario) (*results.Comparison, error) {
	for _, s := range scenarios {
		s.MayMissFault = true
	}
	trials := trial.Trials{Options: options}
	ran, err := trials.Run(ctx, scenarios)
	c := &results.Comparison{ScenarioRun: results.ScenarioRun{Run: *ran}}
	for i := range c.Scenarios {
		described := &c.Scenarios[i]
		described.Expected, described.Spec.Expect, described.Wanted = nil, nil, scenarios[i].Wanted()
	}
	if len(c.Columns) == 2 {
		c.Contrast.Base, c.Contrast.Head = c.Columns[0], c.Columns[1]
	} else if err == nil && c.Problem == "" {
		err = fault.Inputf("%s are one and the same build", strings.Join(options.Engines, " and "))
	}
	for err == nil && c.Problem == "" && ctx.Err() == nil {
		open, has, needs := nextRound(c, scenarios)
		if len(open) == 0 {
			break
		}
		options.Progress.Note(fmt.Sprintf("repeating %s in which the builds may differ", phrase.Count(len(open), "scenario")))
		ran, err = trials.Again(ctx, open, has, needs)
		ran.Scenarios = nil
		c.Append(ran)
	}
	return c, trials.Conclude(ctx, c, err)
}

// nextRound returns the scenarios that need more repeats and have the fewest, with how many they have and need.
func nextRound(c *results.Comparison, scenarios []*scenario.Scenario) (open []*scenario.Scenario, has, needs int) {
	repeats := c.Repeats()
	for _, s := range scenarios {
		switch shift := contrast.ShiftIn(c, s.Name, repeats); {
		case !shift.IsOpen():
		case len(open) == 0 || shift.Has < has:
			open, has, needs = []*scenario.Scenario{s}, shift.Has, shift.Needs
		case shift.Has == has:
			open, needs = append(open, s), min(needs, shift.Needs)
		}
	}
	return open, has, needs
}
