package fix

import (
	"context"
	"errors"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Run checks the subject, tries fixes on the same clusters, and writes the reports and the proven files into the run's folder.
func Run(ctx context.Context, options trial.Options, subject *check.Subject) (*results.Repository, Outcome, error) {
	trials := check.NewChecker(options)
	var outcome Outcome
	unfixed, err := trials.Check(ctx, subject)
	if err == nil && len(unfixed.Troubles()) == 0 {
		outcome, err = search(ctx, trials, subject, unfixed)
	}
	unfixed.Request.Fixes = outcome.proven(trials.MaskSource)
	r := results.OfChart(unfixed)
	if err := trials.Conclude(ctx, r, err); err != nil {
		return nil, outcome, err
	}
	trial.Judge(r)
	return r, outcome, errors.Join(report.Write(r, options.Out), outcome.write(options.Out))
}
