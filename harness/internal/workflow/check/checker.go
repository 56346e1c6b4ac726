// Package check is the loop of `hookdiff check`: it runs a repository's releases, and then the probes that they give a reason for.
package check

import (
	"context"
	"errors"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Checker checks one release after another, on the clusters of its trials. It must be closed.
type Checker struct{ trial.Trials }

// NewChecker starts nothing yet.
func NewChecker(options trial.Options) *Checker { return &Checker{trial.Trials{Options: options}} }

// Try returns the traces of the steps that were asked for, and leaves the judging to the caller.
func (t *Checker) Try(ctx context.Context, subject *Subject) (*results.Check, error) {
	checks, err := t.tryAll(ctx, []*Subject{subject})
	return checks[0], err
}

// tryAll returns a check for each subject, with an error too.
func (t *Checker) tryAll(ctx context.Context, subjects []*Subject) ([]*results.Check, error) {
	var scenarios []*scenario.Scenario
	var problems []error
	for _, subject := range subjects {
		problems = append(problems, probe.Study(ctx, subject.Scenario, t.Options.Renderers()))
		scenarios = append(scenarios, subject.Scenario)
	}
	together, err := t.Run(ctx, scenarios)
	var checks []*results.Check
	for _, subject := range subjects {
		r := together.Only(subject.Name)
		r.Seconds /= float64(len(subjects))
		neverBegan := slices.ContainsFunc(r.Cells, func(cell trace.Cell) bool { return cell.NeedsNewCluster })
		if neverBegan && err == nil && r.Problem == "" {
			r, err = t.Run(ctx, []*scenario.Scenario{subject.Scenario})
		}
		check := &results.Check{Run: *r, Request: subject.Request}
		check.Request.FailJobs = t.Options.FailJobs
		checks = append(checks, check)
	}
	return checks, errors.Join(append(problems, err)...)
}

// Check is Try, and then the probes that the chart gives a reason for.
func (t *Checker) Check(ctx context.Context, subject *Subject) (*results.Check, error) {
	checks, err := t.checkAll(ctx, []*Subject{subject})
	return checks[0], err
}

func (t *Checker) checkAll(ctx context.Context, subjects []*Subject) ([]*results.Check, error) {
	checks, err := t.tryAll(ctx, subjects)
	if err != nil {
		return checks, err
	}
	if err := t.probeAll(ctx, subjects, checks); err != nil {
		return checks, err
	}
	for i, subject := range subjects {
		t.addHints(ctx, subject, checks[i])
	}
	return checks, nil
}
