package chart

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"

	"helm.sh/helm/v3/pkg/releaseutil"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Document is one rendered object.
type Document struct {
	trace.Object
	Content *unstructured.Unstructured
	// Text is the document as rendered, and Source its template. Both may hold Secret data.
	Text, Source string
	// Unquoted lists the annotations that YAML does not read as strings.
	Unquoted []string
}

func readDocuments(name, rendered, source string, room int) ([]Document, error) {
	parts := releaseutil.SplitManifests(rendered)
	if len(parts) > room {
		return nil, fmt.Errorf("with %s the chart is over the limit of %d objects", name, MaxObjects)
	}
	order := slices.Collect(maps.Keys(parts))
	sort.Sort(releaseutil.BySplitManifestsOrder(order))
	_, template, _ := strings.Cut(name, "/")
	lines := kindLines(source)

	var documents []Document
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
			d := Document{Content: object, Text: parts[part], Source: source}
			d.Template, d.Line = template, lines.take(object.GetKind(), object.GetName())
			d.Unquoted = quoteAnnotations(object)
			documents = append(documents, d)
		}
	}
	return documents, nil
}

func openList(content *unstructured.Unstructured) []*unstructured.Unstructured {
	if len(content.Object) == 0 {
		return nil
	}
	if !strings.HasSuffix(content.GetKind(), "List") || !has(content.Object, "items") {
		return []*unstructured.Unstructured{content}
	}
	items, _ := content.Object["items"].([]any)
	var objects []*unstructured.Unstructured
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			objects = append(objects, &unstructured.Unstructured{Object: fields})
		}
	}
	return objects
}

func has(fields map[string]any, name string) bool {
	_, ok := fields[name]
	return ok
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

func (d *Document) describe() {
	template, line := d.Template, d.Line
	d.Object = kube.Describe(d.Content)
	d.Template, d.Line = template, line
}

// SecretData returns a Secret's values.
func (d Document) SecretData() []string {
	if d.Kind != "Secret" {
		return nil
	}
	var values []string
	for _, field := range []string{"data", "stringData"} {
		data, _ := d.Content.Object[field].(map[string]any)
		for _, value := range data {
			text := fmt.Sprint(value)
			if decoded, err := base64.StdEncoding.DecodeString(text); field == "data" && err == nil {
				values = append(values, string(decoded))
			}
			values = append(values, text)
		}
	}
	return values
}

// sourceLines finds where in a template an object starts. Helm keeps no such map, so this goes by the
// top-level `kind:` lines: the one with the object's literal name if there is one, else the next unused.
type sourceLines map[string][]sourceLine

type sourceLine struct {
	number int
	name   string
}

var (
	kindLine = regexp.MustCompile(`^kind:\s*["']?(\w+)`)
	nameLine = regexp.MustCompile(`^(?:metadata:\s*\{|\s{1,4})\s*name:\s*["']?([\w.:-]+)["']?\s*(?:[,}]|$)`)
)

func kindLines(source string) sourceLines {
	lines, kind := sourceLines{}, ""
	for i, line := range strings.Split(source, "\n") {
		if match := kindLine.FindStringSubmatch(line); match != nil {
			kind = match[1]
			lines[kind] = append(lines[kind], sourceLine{number: i + 1})
		} else if match := nameLine.FindStringSubmatch(strings.TrimRight(line, "\r")); match != nil && kind != "" {
			lines[kind][len(lines[kind])-1].name, kind = match[1], ""
		}
	}
	return lines
}

func (s sourceLines) take(kind, name string) int {
	candidates := s[kind]
	if len(candidates) == 0 {
		return 1
	}
	i := max(0, slices.IndexFunc(candidates, func(line sourceLine) bool { return line.name == name }))
	number := candidates[i].number
	// The last one stays, since a range renders many objects from one place.
	if len(candidates) > 1 {
		s[kind] = slices.Delete(candidates, i, i+1)
	}
	return number
}
