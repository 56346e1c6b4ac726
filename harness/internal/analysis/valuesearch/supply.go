package valuesearch

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// marker is given to one empty value after another, to see where it comes out. It passes for a name and for a password.
const marker = "hookdiff-marker-0123456789abcdef"

func isUnset(value any) bool { return value == nil || value == "" }

// Supply words how the user can give what the edits leave to them, or returns "". The edits are all OpSupply, and of one object.
func (v Search) Supply(edits []edit.Edit) string {
	d, rendered := chart.ByRef(v.documents)[edits[0].Object]
	if !rendered {
		return ""
	}
	if claim := edits[0].Value; claim != "" {
		return v.supplyClaim(d, claim)
	}
	var fields, givers []string
	for _, e := range edits {
		fields = append(fields, e.Field)
	}
	existing := ""
	for _, setting := range v.readBy(d, isUnset, "existing", "pass", "secret", "key", "token") {
		documents := v.withMarker(setting)
		after, stays := chart.ByRef(documents)[d.Ref]
		if usesMarked(documents, d.Kind) && existing == "" {
			existing = setting.Key()
		}
		left := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return stays && holdsMarker(after, field) })
		if len(left) < len(fields) {
			fields, givers = left, append(givers, setting.Key())
		}
		if len(fields) == 0 {
			break
		}
	}
	var ways []string
	if len(givers) > 0 {
		ways = append(ways, fmt.Sprintf("set %s to what the release has now", phrase.List(givers)))
	}
	if existing != "" {
		ways = append(ways, fmt.Sprintf("name a %s of your own in %s", d.Kind, existing))
	}
	if len(ways) == 0 {
		return ""
	}
	return "The chart has values for that: " + strings.Join(ways, ", or ") + "."
}

func (v Search) supplyClaim(workload chart.Document, claim string) string {
	for _, setting := range v.readBy(workload, isUnset, "existing", "claim") {
		if usesMarked(v.withMarker(setting), "PersistentVolumeClaim") {
			return fmt.Sprintf("The chart has a value for that: set %s to %s.", setting.Key(), claim)
		}
	}
	return ""
}

// withMarker returns nothing if the chart refuses the value.
func (v Search) withMarker(setting chart.Setting) []chart.Document {
	setting.Value = marker
	documents, _ := v.render([]chart.Setting{setting})
	return documents
}

// usesMarked is true if a workload uses an object called by the marker, which the chart does not render itself.
func usesMarked(documents []chart.Document, kind string) bool {
	isMarked := func(ref trace.Ref) bool { return ref.Kind == kind && ref.Name == marker }
	return slices.ContainsFunc(documents, func(d chart.Document) bool { return slices.ContainsFunc(d.Uses, isMarked) }) &&
		!slices.ContainsFunc(documents, func(d chart.Document) bool { return isMarked(d.Ref) })
}

func holdsMarker(d chart.Document, field string) bool {
	values := slices.Concat(kube.SetValues(d.Content.Object, field), kube.SetValues(d.Content.Object, "stringData."+kube.LastKey(field)))
	return slices.ContainsFunc(values, func(value any) bool {
		text, _ := value.(string)
		decoded, _ := base64.StdEncoding.DecodeString(text)
		return strings.Contains(text, marker) || strings.Contains(string(decoded), marker)
	})
}
