package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/valuesearch"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// RenderWith renders another chart, or further values, in the place of the subject's newest. It uses no cluster, since it is called for many values that the chart refuses.
func (t *Checker) RenderWith(ctx context.Context, subject *Subject, c *chart.Chart, settings []chart.Setting) ([]chart.Document, error) {
	return renderWith(ctx, t.Options.RenderersWithoutCluster(), subject, c, settings)
}

func renderWith(ctx context.Context, renderers chart.Renderers, subject *Subject, c *chart.Chart, settings []chart.Setting) ([]chart.Document, error) {
	values, err := subject.Newest().Values.With(settings)
	if err != nil {
		return nil, err
	}
	rendering, err := renderers.Render(ctx, c, values, subject.RenderedFor(subject.Newest(), renderers.Kubernetes))
	if err != nil {
		return nil, err
	}
	return rendering.Documents, nil
}

// mostHintRenderings bounds what the hints add to the time of one check.
const mostHintRenderings = 40

// addHints looks for the chart's own values with which a user can act on the findings, the gravest first.
func (t *Checker) addHints(ctx context.Context, subject *Subject, r *results.Check) {
	judged := *r
	finding.Judge(&judged)
	findings := slices.DeleteFunc(judged.Findings, func(f results.Finding) bool { return !f.Fails(results.Warning) || len(f.Remedies) == 0 })
	if len(findings) == 0 {
		return
	}
	newest, renderings := subject.Newest(), 0
	// Most values that are tried are refused, and the engines are slow to say so again.
	renderers := t.Options.LibraryAlone()
	if _, err := renderWith(ctx, renderers, subject, newest.Chart, nil); err != nil {
		renderers = t.Options.RenderersWithoutCluster()
	}
	search := valuesearch.New(newest.Chart, newest.Values, subject.Current(), func(settings []chart.Setting) ([]chart.Document, error) {
		if renderings++; renderings > mostHintRenderings {
			return nil, errors.New("enough values have been tried")
		}
		return renderWith(ctx, renderers, subject, newest.Chart, settings)
	})
	for _, f := range findings {
		for _, remedy := range f.Remedies {
			if advice := hintFor(search, remedy); advice != "" {
				r.Request.Values = append(r.Request.Values, results.ValueHint{Rule: f.Rule, Cause: f.Cause, Ref: f.Ref, Advice: advice})
				break
			}
		}
	}
}

func hintFor(search valuesearch.Search, remedy edit.Remedy) string {
	if remedy.Cost != "" || len(remedy.Edits) == 0 {
		return ""
	}
	if remedy.Edits[0].Op == edit.OpSupply {
		return search.Supply(remedy.Edits)
	}
	settings, err := search.Express(remedy.Edits)
	if err != nil || !search.IsFree(settings) {
		return ""
	}
	var keys []string
	for _, setting := range settings {
		if remedy.Edits[0].Op == edit.OpAnnotate {
			setting.Path = setting.Path[:len(setting.Path)-1]
		}
		keys = append(keys, setting.Key())
	}
	return fmt.Sprintf("With no change to the chart, %s in its values can do this: %s.", phrase.List(slices.Compact(keys)), remedy.Title)
}
