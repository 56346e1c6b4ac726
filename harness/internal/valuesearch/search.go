// Package valuesearch finds the values of a chart that make an edit. What a value does is learnt by rendering, and never taken from its name.
package valuesearch

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/edit"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

// Renderer renders the chart with further settings.
type Renderer func([]chart.Setting) ([]chart.Document, error)

// Search holds one chart with its values.
type Search struct {
	render    Renderer
	documents []chart.Document
	settings  []chart.Setting
	code      *chart.Code
}

// New takes what the chart renders with these values, and the same documents as they were studied.
func New(c *chart.Chart, values chart.Values, rendered, studied []chart.Document, render Renderer) Search {
	search := Search{render: render, code: c.Code(values)}
	byRef := chart.ByRef(studied)
	for _, d := range rendered {
		d.Study = byRef[d.Ref].Study
		search.documents = append(search.documents, d)
	}
	// The chart has rendered with these values, so it loads.
	search.settings, _ = c.Settings(values)
	return search
}

// mostRenderings bounds the values that are tried for one object.
const mostRenderings = 24

// readBy returns the values that the object's template may read, the likeliest first: those whose keys hold one of the words.
func (v Search) readBy(d chart.Document, wanted func(any) bool, words ...string) []chart.Setting {
	names := v.code.Of(d)
	var suggested, direct, partly []chart.Setting
	for _, setting := range v.settings {
		keys := append([]string{"Values"}, setting.Path...)
		parent, key := keys[len(keys)-2], keys[len(keys)-1]
		isSuggested := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(key), word) })
		switch {
		case !wanted(setting.Value) || !names.Reads(key) || !names.Reads(parent):
		case isSuggested:
			suggested = append(suggested, setting)
		case names.ReadsBelow(parent, key):
			direct = append(direct, setting)
		default:
			partly = append(partly, setting)
		}
	}
	all := slices.Concat(suggested, direct, partly)
	return all[:min(len(all), mostRenderings)]
}

// ErrNoValueCould is the answer for a kind of edit that no value is looked for.
var ErrNoValueCould = errors.New("values do not make such an edit")

// Express returns settings that make all the edits.
func (v Search) Express(edits []edit.Edit) ([]chart.Setting, error) {
	if slices.ContainsFunc(edits, func(e edit.Edit) bool { return e.Op != edit.OpAnnotate && e.Op != edit.OpRemoveField }) {
		return nil, ErrNoValueCould
	}
	var settings []chart.Setting
	for _, e := range edits {
		d, rendered := chart.ByRef(v.documents)[e.Object]
		var found []chart.Setting
		if rendered && e.Op == edit.OpAnnotate {
			found = v.annotate(d, e)
		} else if rendered {
			found = v.removeField(d, e.Field)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("no value of the chart makes that change to %s", e.Object)
		}
		settings = append(settings, found...)
	}
	return settings, nil
}

func isMapOfText(value any) bool {
	entries, isMap := value.(map[string]any)
	for _, entry := range entries {
		if _, isText := entry.(string); !isText {
			return false
		}
	}
	return isMap || value == nil
}

// annotate takes, of the maps that reach the object's annotations, the one that reaches the fewest other objects.
func (v Search) annotate(d chart.Document, e edit.Edit) []chart.Setting {
	var best []chart.Setting
	fewest := math.MaxInt
	for _, annotations := range v.readBy(d, isMapOfText, "annotation") {
		var settings []chart.Setting
		for _, key := range slices.Sorted(maps.Keys(e.Annotations)) {
			setting := chart.Setting{Path: append(slices.Clip(annotations.Path), key)}
			if e.Annotations[key] != "" {
				setting.Value = e.Annotations[key]
			}
			if d.Annotations[key] != e.Annotations[key] {
				settings = append(settings, setting)
			}
		}
		documents, err := v.render(settings)
		after := chart.ByRef(documents)[d.Ref]
		if changed := len(v.effectOf(documents).reannotated); err == nil && after.HasAnnotations(e.Annotations) && !after.HasKeyTwice() && changed < fewest {
			best, fewest = settings, changed
		}
		if fewest == 1 {
			break
		}
	}
	return best
}

// removeField empties the value that the field has. With none the template may still print the key, which Kubernetes then reads as unset.
func (v Search) removeField(d chart.Document, field string) []chart.Setting {
	now := kube.SetValues(d.Content.Object, field)
	for _, setting := range v.readBy(d, func(value any) bool { return len(now) > 0 && fmt.Sprint(value) == fmt.Sprint(now[0]) }) {
		setting.Value = nil
		documents, err := v.render([]chart.Setting{setting})
		after, stays := chart.ByRef(documents)[d.Ref]
		if err == nil && stays && !slices.ContainsFunc(kube.SetValues(after.Content.Object, field), func(value any) bool { return value != nil }) {
			return []chart.Setting{setting}
		}
	}
	return nil
}
