// Package valuesearch finds the values of a chart that make an edit. What a value does is learnt by rendering, and never taken from its name.
package valuesearch

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"k8s.io/utils/lru"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cost"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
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

// New takes the studied documents that the chart renders with these values.
func New(c *chart.Chart, values chart.Values, documents []chart.Document, render Renderer) Search {
	// The chart has rendered with these values, so it loads.
	settings, _ := c.Settings(values)
	return Search{render: remembering(render), documents: documents, settings: settings, code: c.Code(values)}
}

// remembering spares a large chart's renderings, since the objects of one finding lead to the same few values.
func remembering(render Renderer) Renderer {
	type outcome struct {
		documents []chart.Document
		err       error
	}
	recent := lru.New(6)
	return func(settings []chart.Setting) ([]chart.Document, error) {
		key := fmt.Sprintf("%#v", settings)
		if known, isKnown := recent.Get(key); isKnown {
			return known.(outcome).documents, known.(outcome).err
		}
		documents, err := render(settings)
		recent.Add(key, outcome{documents, err})
		return documents, err
	}
}

// IsFree reports whether the chart does all that it did with these settings too.
func (v Search) IsFree(settings []chart.Setting) bool {
	documents, err := v.render(settings)
	return err == nil && cost.Of(v.documents, documents) == ""
}

// mostRenderings bounds the values that are tried for one object.
const mostRenderings = 24

// readBy returns the values that the object's template may read, the likeliest first: those whose keys hold one of the words.
func (v Search) readBy(d chart.Document, wanted func(any) bool, words ...string) []chart.Setting {
	names := v.code.Of(d)
	var suggested, direct, partly []chart.Setting
	for _, setting := range slices.Concat(v.settings, v.undeclared(d, names)) {
		path := pathIn(d, setting)
		if len(path) == 0 {
			continue
		}
		keys := append([]string{"Values"}, path...)
		parent, key := keys[len(keys)-2], keys[len(keys)-1]
		switch {
		case !wanted(setting.Value) || !names.Reads(key) || !names.Reads(parent):
		case keyHolds(setting, words...):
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

func keyHolds(setting chart.Setting, words ...string) bool {
	key := strings.ToLower(setting.Path[len(setting.Path)-1])
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(key, word) })
}

// subchartsOf returns the keys under which the values of the document's own chart are.
func subchartsOf(d chart.Document) (keys []string) {
	for parts := strings.Split(d.Template, "/"); len(parts) > 2 && parts[0] == "charts"; parts = parts[2:] {
		keys = append(keys, parts[1])
	}
	return keys
}

// pathIn is the value's path as the document's own chart sees it, or nil if Helm does not hand it to that chart.
func pathIn(d chart.Document, setting chart.Setting) []string {
	own := subchartsOf(d)
	switch global := slices.Index(setting.Path, "global"); {
	case len(setting.Path) > len(own) && slices.Equal(own, setting.Path[:len(own)]):
		return setting.Path[len(own):]
	case global >= 0:
		return setting.Path[global:]
	default:
		return nil
	}
}

// undeclared lists the values that the template reads and that no values file has, as when the chart shows them only in a comment.
func (v Search) undeclared(d chart.Document, names chart.Names) (settings []chart.Setting) {
	subcharts := subchartsOf(d)
	for _, key := range names.Values() {
		path := slices.Concat(subcharts, strings.Split(key, "."))
		if !slices.ContainsFunc(v.settings, func(known chart.Setting) bool { return slices.Equal(known.Path, path) }) {
			settings = append(settings, chart.Setting{Path: path})
		}
	}
	return settings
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
		for _, setting := range found {
			if !slices.ContainsFunc(settings, func(known chart.Setting) bool { return reflect.DeepEqual(known, setting) }) {
				settings = append(settings, setting)
			}
		}
	}
	if others := v.otherHooks(settings, edits); len(others) > 0 {
		return nil, fmt.Errorf("the value that makes that change would change the hook annotations of %s too", phrase.Refs(others))
	}
	return settings, nil
}

// otherHooks lists the objects that no edit names, and that the settings give other events or another weight all the same.
func (v Search) otherHooks(settings []chart.Setting, edits []edit.Edit) (others []trace.Ref) {
	// Each setting has rendered by itself.
	documents, _ := v.render(settings)
	before := chart.ByRef(v.documents)
	for _, d := range v.effectOf(documents).reannotated {
		isEdited := slices.ContainsFunc(edits, func(e edit.Edit) bool { return e.Object == d.Ref })
		if old := before[d.Ref]; !isEdited && (old.Hook() != d.Hook() || (d.Hook() != "" && old.Weight() != d.Weight())) {
			others = append(others, d.Ref)
		}
	}
	return others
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
// Once one does, only those that are named for annotations are worth a rendering.
func (v Search) annotate(d chart.Document, e edit.Edit) []chart.Setting {
	var best []chart.Setting
	fewest := math.MaxInt
	for _, annotations := range v.readBy(d, isMapOfText, "annotation") {
		if fewest == 1 || (best != nil && !keyHolds(annotations, "annotation")) {
			break
		}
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
