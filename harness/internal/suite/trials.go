package suite

import (
	"context"
	"errors"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/probe"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Trials runs one user's chart after another, on clusters and engines that stay up in between. It must be closed.
type Trials struct {
	Options run.Options
	session *run.Session
	// open is false once the session has been closed. It is kept, since it knows what to mask.
	open bool
}

// run always returns a run. With an error it may have no cells.
func (t *Trials) run(ctx context.Context, scenarios []*scenario.Scenario) (r *results.Run, err error) {
	if t.open && t.session.Spent() {
		err = t.Close()
	}
	if !t.open && err == nil {
		var stranger *scenario.Scenario
		if len(scenarios) > 0 && scenarios[0].Policy.OwnCluster {
			stranger = scenarios[0]
		}
		t.session, err = run.Open(ctx, t.Options, stranger)
		t.open = true
	}
	r = t.session.Results()
	if err == nil {
		r, err = t.session.Run(scenarios)
	}
	r.Hookdiff = Version()
	return r, err
}

// Run returns the traces of the steps that were asked for, and leaves the judging to the caller.
func (t *Trials) Run(ctx context.Context, subject *Subject) (*results.Run, error) {
	runs, err := t.runAll(ctx, []*Subject{subject})
	return runs[0], err
}

// runAll returns a run for each subject, with an error too.
func (t *Trials) runAll(ctx context.Context, subjects []*Subject) ([]*results.Run, error) {
	var scenarios []*scenario.Scenario
	var problems []error
	for _, subject := range subjects {
		problems = append(problems, probe.Study(ctx, subject.Scenario, t.Options.Renderers()))
		scenarios = append(scenarios, subject.Scenario)
	}
	together, err := t.run(ctx, scenarios)
	var runs []*results.Run
	for _, subject := range subjects {
		r := together.Only(subject.Name)
		r.Seconds /= float64(len(subjects))
		neverBegan := slices.ContainsFunc(r.Cells, func(cell trace.Cell) bool { return cell.NeedsNewCluster })
		if neverBegan && err == nil && r.Problem == "" {
			r, err = t.run(ctx, []*scenario.Scenario{subject.Scenario})
		}
		r.Check = subject.checkWith(t.Options)
		runs = append(runs, r)
	}
	return runs, errors.Join(append(problems, err)...)
}

// Check is Run, and then the probes that the chart gives a reason for.
func (t *Trials) Check(ctx context.Context, subject *Subject) (*results.Run, error) {
	runs, err := t.checkAll(ctx, []*Subject{subject})
	return runs[0], err
}

func (t *Trials) checkAll(ctx context.Context, subjects []*Subject) ([]*results.Run, error) {
	runs, err := t.runAll(ctx, subjects)
	if err != nil {
		return runs, err
	}
	if err := t.probeAll(ctx, subjects, runs); err != nil {
		return runs, err
	}
	for i, subject := range subjects {
		t.addHints(ctx, subject, runs[i])
	}
	return runs, nil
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
