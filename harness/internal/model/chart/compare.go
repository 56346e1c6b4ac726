package chart

import (
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// ByRef indexes documents. Of several with one name, the last counts.
func ByRef(documents []Document) map[trace.Ref]Document {
	indexed := map[trace.Ref]Document{}
	for _, d := range documents {
		indexed[d.Ref] = d
	}
	return indexed
}

// Without returns the documents whose names the others lack.
func Without(documents, others []Document) []Document {
	known := ByRef(others)
	return slices.DeleteFunc(slices.Clone(documents), func(d Document) bool { return known[d.Ref].Content != nil })
}

// SamePlace is that of trace.Object.
func (d Document) SamePlace(other Document) bool { return d.Object.SamePlace(other.Object) }

// NullFields lists the fields directly below the spec that are written with no value.
func (d Document) NullFields() []string {
	spec, _ := d.Content.Object["spec"].(map[string]any)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(spec)), func(key string) bool { return spec[key] != nil })
}

// Differences lists the fields in which two renderings of an object differ, such as spec.ports[0].name.
func (d Document) Differences(other Document) []string {
	return kube.Differences(d.Content.Object, other.Content.Object)
}

// HasAnnotations reports whether the document has them as given, where an empty value stands for none.
func (d Document) HasAnnotations(wanted map[string]string) bool {
	for key, value := range wanted {
		if d.Annotations[key] != value {
			return false
		}
	}
	return d.Content != nil
}

// HasKeyTwice matters since Helm takes the last of two equal keys, where other readers refuse the object.
func (d Document) HasKeyTwice() bool { return len(d.RepeatedKeys()) > 0 }

// LacksOnly reports whether the document has the field in fewer places than the other, and is otherwise the same.
// Fields that the other is known to have anew in each rendering do not count.
func (d Document) LacksOnly(field string, other Document) bool {
	if d.Content == nil || len(kube.SetValues(d.Content.Object, field)) >= len(kube.SetValues(other.Content.Object, field)) {
		return false
	}
	field = kube.WithoutSelectors(field)
	return !slices.ContainsFunc(d.Differences(other), func(path string) bool {
		general := kube.WithoutSelectors(path)
		return other.Varying[path] == "" && !trace.IsWithin(general, field) && !trace.IsWithin(field, general)
	})
}
