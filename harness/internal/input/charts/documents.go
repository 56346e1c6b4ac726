package charts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"helm.sh/helm/v3/pkg/releaseutil"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (t renderedTemplate) readDocuments(room int) ([]chart.Document, error) {
	name, source := t.name, t.source
	parts := releaseutil.SplitManifests(t.text)
	tooMany := &fault.LimitError{Limit: fmt.Sprintf("%d objects, with %s", chart.MaxObjects, name)}
	if len(parts) > room {
		return nil, tooMany
	}
	order := slices.Collect(maps.Keys(parts))
	sort.Sort(releaseutil.BySplitManifestsOrder(order))
	_, template, _ := strings.Cut(name, "/")
	lines := lineFinder{written: kindLines(source), marked: releaseutil.SplitManifests(t.marked)}

	var documents []chart.Document
	for _, part := range order {
		content := new(unstructured.Unstructured)
		err := yaml.Unmarshal([]byte(parts[part]), &content.Object)
		if _, _, odd := unstructured.NestedStringMap(content.Object, "metadata", "annotations"); err != nil || odd != nil {
			// This is Helm's own read, so that the error is Helm's too.
			err = cmp.Or(yaml.Unmarshal([]byte(parts[part]), new(releaseutil.SimpleHead)), err)
		}
		if err != nil {
			return nil, fmt.Errorf("YAML parse error on %s: %w", name, err)
		}
		for _, object := range openList(content) {
			if object.GetKind() == "" {
				return nil, fmt.Errorf("%s renders a document with no kind", name)
			}
			if len(documents) == room {
				return nil, tooMany
			}
			d := chart.Document{Content: object, Text: parts[part], Source: source}
			d.Template, d.Line = template, lines.take(part, object.GetKind())
			d.Unquoted = quoteAnnotations(object)
			d.InPlainList = object != content && content.GetAnnotations()[trace.HelmHook] == ""
			documents = append(documents, d)
		}
	}
	return documents, nil
}

func openList(content *unstructured.Unstructured) []*unstructured.Unstructured {
	if len(content.Object) == 0 {
		return nil
	}
	field, hasItems := content.Object["items"]
	if !strings.HasSuffix(content.GetKind(), "List") || !hasItems {
		return []*unstructured.Unstructured{content}
	}
	items, _ := field.([]any)
	var objects []*unstructured.Unstructured
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			objects = append(objects, openList(&unstructured.Unstructured{Object: fields})...)
		}
	}
	return objects
}

// quoteAnnotations makes every annotation a string; with one that is not, Kubernetes' accessors see none.
func quoteAnnotations(object *unstructured.Unstructured) (unquoted []string) {
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "annotations")
	annotations, _ := field.(map[string]any)
	for name, value := range annotations {
		if value == nil {
			annotations[name] = ""
		} else if _, isText := value.(string); !isText {
			annotations[name], unquoted = fmt.Sprint(value), append(unquoted, name)
		}
	}
	slices.Sort(unquoted)
	return unquoted
}
