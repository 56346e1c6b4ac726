// Package trial has what all workflows share: the one function from specs to traces, and the way from a result to its reports.
package trial

import (
	"context"
	"errors"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/report"
)

// Trials runs scenarios on clusters and engines that stay up in between. It must be closed.
type Trials struct {
	Options Options
	session *run.Session
	// open is false once the session has been closed. It is kept, since it knows what to mask.
	open bool
}

// Run takes the scenarios through the engines. It always returns a run, which with an error may have no cells.
func (t *Trials) Run(ctx context.Context, scenarios []*scenario.Scenario) (*results.Run, error) {
	if first, later := t.Options.splitByReadiness(); t.session == nil && len(later) > 0 {
		return t.runWhileBuilding(ctx, scenarios, first, later)
	}
	return t.runAtOnce(ctx, scenarios)
}

func (t *Trials) runAtOnce(ctx context.Context, scenarios []*scenario.Scenario) (*results.Run, error) {
	return t.Again(ctx, scenarios, 0, max(1, t.Options.Repeat))
}

// Again is Run for scenarios that have had some repeats, and are to have more.
func (t *Trials) Again(ctx context.Context, scenarios []*scenario.Scenario, had, total int) (*results.Run, error) {
	err := t.openFor(ctx, scenarios)
	r := t.session.Results()
	if err == nil {
		r, err = t.session.Run(scenarios, had+1, total)
	}
	r.Hookdiff = Version()
	return r, err
}

// openFor leaves a session even with an error.
func (t *Trials) openFor(ctx context.Context, scenarios []*scenario.Scenario) (err error) {
	if t.open && t.session.Spent() {
		err = t.Close()
	}
	if t.open || err != nil {
		return err
	}
	var first *scenario.Scenario
	if len(scenarios) > 0 {
		first = scenarios[0]
	}
	t.session, err = t.Options.Open(ctx, first)
	t.open = true
	return err
}

// MaskSource hides Secret data and the user's values in a template's text. A trial must have run.
func (t *Trials) MaskSource(text string) string { return t.session.MaskSource(text) }

// Close removes the clusters.
func (t *Trials) Close() error {
	if !t.open {
		return nil
	}
	t.open = false
	return t.session.Close()
}

// Conclude closes the trials that gave the result and the error, and returns that error only if it is the user's mistake.
// Any other becomes the result's Problem, so that there is always something to report.
func (t *Trials) Conclude(ctx context.Context, result results.Result, err error) error {
	if fault.ExitCode(err) == fault.ExitBadInput {
		return errors.Join(err, t.Close())
	}
	conditions := result.Under()
	if err := errors.Join(err, saveEarly(result.File(), t.Options.Out), t.Close()); err != nil {
		conditions.AddProblem(t.explain(err))
	}
	if conditions.Problem == "" && ctx.Err() != nil {
		conditions.AddProblem(context.Cause(ctx).Error())
	}
	conditions.Cost = cost()
	return nil
}

func (t *Trials) explain(err error) string {
	if t.session == nil {
		return err.Error()
	}
	return t.session.Explain(err)
}

// saveEarly keeps the finished cells from a kill during the clean-up, and from logs that fill the disk.
func saveEarly(file results.File, out string) error {
	if out == "" || len(file.Cells) == 0 {
		return nil
	}
	file.AddProblem("the run did not get to write its final results and reports")
	return report.Save(file, out)
}
