package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/fix/template"
)

const tag = "-hookdiff-%d-%d"

// rewire ends each name of the target in the suffix, in the object's own lines and in its helpers.
func (p *patcher) rewire(e edit.Edit) error {
	naming, err := p.referencesTo(e.Object, e.Target)
	if err != nil {
		return err
	}
	suffix := func(helper string, text *template.Document) error {
		text.SuffixReferences(func(number int) string {
			if slices.Contains(naming[helper], number) {
				return e.Value
			}
			return ""
		})
		return nil
	}
	if err := p.change(e.Object, func(text *template.Document) error { return suffix("", text) }); err != nil {
		return err
	}
	return p.changeHelpers(e.Object, func(helper string, _ part) bool { return len(naming[helper]) > 0 }, suffix)
}

// referencesTo returns the numbers of the references that name the target, by helper, and under "" those of the object's own lines.
// It renders once with a tag on every name.
func (p *patcher) referencesTo(object, target trace.Ref) (map[string][]int, error) {
	own, err := p.open(object)
	if err != nil {
		return nil, err
	}
	index := indexHelpers(p.chart)
	places := append([]string{""}, index.below(own.Calls()...)...)
	for place, helper := range places {
		lines := own
		if helper != "" {
			if lines, err = index.open(helper); err != nil {
				return nil, err
			}
		}
		lines.SuffixReferences(func(number int) string { return fmt.Sprintf(tag, place, number) })
		if index.chart, err = lines.into(index.chart); err != nil {
			return nil, err
		}
	}
	documents, err := p.renderMarked(index.chart)
	untagged, _ := p.find(object)
	naming := map[string][]int{}
	for _, d := range slices.DeleteFunc(documents, func(d chart.Document) bool { return !d.SamePlace(untagged) }) {
		eachReference(d.Content.Object, "", func(kind, value string) {
			rest, isTarget := strings.CutPrefix(value, target.Name)
			var place, number int
			if _, err := fmt.Sscanf(rest, tag, &place, &number); err == nil && isTarget && kind == target.Kind {
				naming[places[place]] = append(naming[places[place]], number)
			}
		})
	}
	return naming, err
}

// referenceKinds maps a key, or for `name` the key above it, to the kind of object that it names.
var referenceKinds = map[string]string{
	"serviceAccountName": "ServiceAccount",
	"serviceAccount":     "ServiceAccount",
	"secretName":         "Secret",
	"secretRef":          "Secret",
	"secretKeyRef":       "Secret",
	"secret":             "Secret",
	"configMapRef":       "ConfigMap",
	"configMapKeyRef":    "ConfigMap",
	"configMap":          "ConfigMap",
	"claimName":          "PersistentVolumeClaim",
}

// eachReference walks an unstructured object. parent is the key that holds the value.
func eachReference(value any, parent string, visit func(kind, name string)) {
	switch typed := value.(type) {
	case string:
		visit(referenceKinds[parent], typed)
	case []any:
		for _, item := range typed {
			eachReference(item, parent, visit)
		}
	case map[string]any:
		name, _ := typed["name"].(string)
		// A binding's role and subjects say their own kind.
		kind, _ := typed["kind"].(string)
		visit(cmp.Or(referenceKinds[parent], kind), name)
		for key, item := range typed {
			eachReference(item, key, visit)
		}
	}
}
