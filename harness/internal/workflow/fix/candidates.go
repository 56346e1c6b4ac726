package fix

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/valuesearch"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// candidates expresses the finding's remedies in a form, one at a time, since each costs renderings. It yields an error for a remedy that cannot be.
func (f *fixer) candidates(ctx context.Context, at *state, target results.Finding, form Form) iter.Seq2[candidate, error] {
	return func(yield func(candidate, error) bool) {
		for _, remedy := range target.Remedies {
			c, err := f.express(ctx, at, remedy, form)
			isForOtherForm := errors.Is(err, errOtherForm) || errors.Is(err, valuesearch.ErrNoValueCould)
			if !isForOtherForm && !yield(c, err) {
				return
			}
		}
		// Turning a part of the chart off is too much for what is only a warning.
		if form == Values && target.Severity == results.Error {
			for _, c := range f.switchCandidates(ctx, at, target) {
				if !yield(c, nil) {
					return
				}
			}
		}
	}
}

func (f *fixer) express(ctx context.Context, at *state, remedy edit.Remedy, form Form) (c candidate, err error) {
	c = candidate{changes: at.changes, form: form, title: remedy.Title, cost: remedy.Cost}
	for _, e := range remedy.Edits {
		c.touched = append(c.touched, e.Object)
		c.needsLookup = c.needsLookup || e.Op == edit.OpKeepLive
	}
	switch {
	case remedy.Cost != "":
	case form == Patch:
		p := patcher{declared: at.subject.Documents, installed: f.original.Steps[0].Chart}
		p.render = func(changed *chart.Chart) ([]chart.Document, error) { return f.render(ctx, changed, at.settings) }
		c.chart, err = p.apply(at.chart, remedy.Edits)
	case form == Values:
		var found []chart.Setting
		found, err = f.valueSearch(ctx, at).Express(remedy.Edits)
		c.settings = slices.Concat(at.settings, found)
	default:
		c.application, err = addToApplication(at.application, remedy.Edits, at.subject.Documents)
	}
	return c, err
}

// switchCandidates looks for switches on the objects that a remedy would take out, and then on the finding's own.
func (f *fixer) switchCandidates(ctx context.Context, at *state, target results.Finding) []candidate {
	ref, mayDrop := target.Ref, false
	for _, remedy := range target.Remedies {
		if len(remedy.Edits) > 0 && remedy.Edits[0].Op == edit.OpSwitchOff {
			ref, mayDrop = remedy.Edits[0].Object, true
		}
	}
	var candidates []candidate
	for _, found := range f.valueSearch(ctx, at).Switches(ref, mayDrop) {
		c := candidate{changes: at.changes, form: Values, touched: found.Touched()}
		c.settings = append(slices.Clip(at.settings), found.Setting)
		c.title = fmt.Sprintf("Set %s to %v, which %s", found.Key(), found.Value, found.Sentence())
		candidates = append(candidates, c)
	}
	return candidates
}

// narrow returns the finding under the columns at which the candidate aims. Another fix may remove it under the rest.
func (c candidate) narrow(target results.Finding) results.Finding {
	aimedAt := slices.DeleteFunc(slices.Clone(target.Columns), func(column trace.Column) bool {
		runsHelm := trace.ToolNamed(column.Tool).RunsHelm
		return (c.form == Application && runsHelm) || (c.needsLookup && !runsHelm)
	})
	if len(aimedAt) > 0 {
		target.Columns = aimedAt
	}
	return target
}

func (f *fixer) valueSearch(ctx context.Context, at *state) valuesearch.Search {
	newest := at.subject.Newest()
	return valuesearch.New(newest.Chart, newest.Values, at.subject.Current(), func(more []chart.Setting) ([]chart.Document, error) {
		return f.render(ctx, at.chart, slices.Concat(at.settings, more))
	})
}

func (f *fixer) render(ctx context.Context, c *chart.Chart, settings []chart.Setting) ([]chart.Document, error) {
	return f.trials.RenderWith(ctx, f.original, c, settings)
}
