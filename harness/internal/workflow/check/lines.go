package check

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// These bound the work for one release, and the lines that one finding names.
const (
	mostChangedValues = 20
	mostChangedLines  = 3
)

// addChangedLines finds, for the object of each finding, the lines of the change that lead to it.
func (r *Repository) addChangedLines(ctx context.Context, trials *Checker, subject *Subject, own *results.Check) {
	if r.since == nil || subject.Request.Change == "" || subject.Request.Change == results.Added {
		return
	}
	judged := *own
	finding.Judge(&judged)
	hunks := slices.DeleteFunc(slices.Clone(r.since.hunks), func(h gitops.Hunk) bool { return !h.Within(subject.inputs) })
	effects := sync.OnceValue(func() map[string][]chart.Document {
		return effectsOfValues(ctx, trials.Options.LibraryAlone(), subject)
	})
	for _, f := range judged.Findings {
		isUntouched := subject.Request.Change == results.Changed && len(subject.Steps[0].Beside) == 0 && !differs(f.Objects(), subject.Steps[0].Documents, subject.Newest().Documents)
		if !f.Fails(results.Warning) || isUntouched {
			continue
		}
		template := filepath.Join(subject.Request.Chart, f.Template)
		leads := slices.DeleteFunc(slices.Clone(hunks), func(h gitops.Hunk) bool {
			return len(hunks) > 1 && h.File != template && !setsValueOf(h, f, effects(), subject.Steps[0].Documents)
		})
		if len(leads) == 0 {
			leads = hunks
		}
		// Among more than a few, naming some would be a guess.
		if len(leads) > 0 && len(leads) <= mostChangedLines {
			own.Request.ChangedLines = append(own.Request.ChangedLines, results.ChangedLines{Ref: f.Ref, Places: placesOf(leads)})
		}
	}
}

func placesOf(hunks []gitops.Hunk) (places []string) {
	for _, h := range hunks {
		places = append(places, strings.TrimSuffix(fmt.Sprintf("%s:%d", filepath.ToSlash(h.File), h.Line), ":0"))
	}
	return places
}

// effectsOfValues renders the earlier release with each changed value by itself, and keeps the renderings by the value's own key.
func effectsOfValues(ctx context.Context, renderers chart.Renderers, subject *Subject) map[string][]chart.Document {
	first, effects := subject.Steps[0], map[string][]chart.Document{}
	settings := subject.Newest().Values.Since(first.Values)
	for _, setting := range settings[:min(len(settings), mostChangedValues)] {
		values, err := first.Values.With([]chart.Setting{setting})
		if err != nil {
			continue
		}
		if rendering, err := renderers.Render(ctx, first.Chart, values, subject.RenderedFor(first, renderers.Kubernetes)); err == nil {
			effects[setting.Path[len(setting.Path)-1]] = rendering.Documents
		}
	}
	return effects
}

func setsValueOf(h gitops.Hunk, f results.Finding, effects map[string][]chart.Document, before []chart.Document) bool {
	for key, after := range effects {
		if differs(f.Objects()[:1], before, after) && regexp.MustCompile(`\b`+regexp.QuoteMeta(key)+`\b`).MatchString(h.Text) {
			return true
		}
	}
	return false
}

// differs is also true where neither rendering has any of the objects, since nothing then clears the change.
func differs(refs []trace.Ref, before, after []chart.Document) bool {
	was, is := chart.ByRef(before), chart.ByRef(after)
	isRendered := func(ref trace.Ref) bool { return was[ref].Content != nil || is[ref].Content != nil }
	return !slices.ContainsFunc(refs, isRendered) || slices.ContainsFunc(refs, func(ref trace.Ref) bool { return !reflect.DeepEqual(was[ref].Content, is[ref].Content) })
}
