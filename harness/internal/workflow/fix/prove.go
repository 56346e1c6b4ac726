package fix

import (
	"context"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

// state is the release with some proven changes, and what a check of it finds.
type state struct {
	changes
	subject *check.Subject
	run     judged
	fixes   []Fix
	// removed lists the findings that those fixes removed.
	removed []identity
	// previous is the state before the last of the fixes.
	previous *state
}

// prove runs a candidate. It returns the state after it, or why it does not hold. An error ends the search.
func (f *fixer) prove(ctx context.Context, at *state, target results.Finding, c candidate) (*state, string, error) {
	target = c.narrow(target)
	next, objection, err := f.proveAsAsked(ctx, at, target, c)
	if err == nil && objection == "" {
		objection, err = f.proveOtherStarts(ctx, at, next, target)
	}
	if fault.ExitCode(err) == fault.ExitBadInput {
		return nil, err.Error(), nil
	} else if err != nil || objection != "" {
		return nil, objection, err
	}
	next.previous = at
	brokeStep := len(target.Columns) == 0 || at.run.broke(target)
	next.fixes = append(slices.Clip(at.fixes), Fix{Form: c.form, Title: c.title, Finding: target, touched: c.touched, brokeStep: brokeStep})
	next.removed = slices.Concat(at.removed, identities(at.run.Check, target))
	return next, "", nil
}

func (f *fixer) proveAsAsked(ctx context.Context, at *state, target results.Finding, c candidate) (*state, string, error) {
	subject, err := f.asAsked(ctx, c.changes)
	if err != nil {
		return nil, "", err
	}
	r, err := f.trials.Try(ctx, subject)
	if err != nil {
		return nil, "", err
	}
	// Most candidates that fail do so before the probes.
	if objection := at.objection(judgeRun(r).Check, target, c); objection != "" {
		return nil, objection, nil
	}
	if err := f.trials.Probe(ctx, subject, r); err != nil {
		return nil, "", err
	}
	next := &state{changes: c.changes, subject: subject, run: judgeRun(r)}
	return next, at.objection(r, target, c), nil
}

// proveOtherStarts runs the upgrade from the unfixed chart, and a fresh install if the user's own steps start with an older one.
func (f *fixer) proveOtherStarts(ctx context.Context, at, next *state, target results.Finding) (string, error) {
	unfixed, fixed := f.original.Newest(), next.subject.Newest()
	installs := f.columnsThatInstall()
	if !f.original.Steps[0].RendersLike(unfixed) {
		objection, err := f.proveSteps(ctx, next, target, nil, fixed.As(trace.Install))
		if err != nil || objection != "" {
			return "on a fresh install " + objection, err
		}
		// Whether the unfixed chart installs shows only in the run itself.
		installs = at.run.Columns
	}
	if len(installs) == 0 {
		return "", nil
	}
	objection, err := f.proveSteps(ctx, next, target, installs, unfixed.As(trace.Install), fixed.As(trace.Upgrade))
	if objection != "" {
		objection = "as an upgrade from the unfixed chart " + objection
	}
	return objection, err
}

func (f *fixer) columnsThatInstall() []trace.Column {
	var columns []trace.Column
	for _, cell := range f.baseline.run.AskedFor() {
		if cell.Steps[0].Outcome == trace.Succeeded && cell.Steps[0].By == nil {
			columns = append(columns, cell.Column)
		}
	}
	return columns
}

// proveSteps objects to what the last of the steps shows, unless the check of the same changes has it too.
func (f *fixer) proveSteps(ctx context.Context, next *state, target results.Finding, columns []trace.Column, steps ...scenario.Step) (string, error) {
	subject, err := f.variant(ctx, steps...)
	if err != nil {
		return "", err
	}
	subject.Columns = columns
	r, err := f.trials.Try(ctx, subject)
	if err != nil {
		return "", err
	}
	if trouble := troubleIn(judgeRun(r).Check); trouble != "" {
		return trouble, nil
	}
	last := steps[len(steps)-1].Label()
	for _, found := range finding.InStep(r, last) {
		if found.Fails(target.Severity) && !next.run.has(r, found, trace.Column{}) {
			return "it gives " + describe(found), nil
		}
	}
	return "", nil
}
