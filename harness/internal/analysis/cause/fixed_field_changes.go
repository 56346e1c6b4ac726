package cause

import (
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var fixedFieldChanges = Cause{
	ID:       "fixed-field-changes",
	Doc:      "The chart's version, a random value or the new chart changes a field that is fixed",
	Breaches: []guarantee.Breach{guarantee.Immutable},
	Explain: func(v guarantee.Violation) *Explanation {
		if len(v.Fields) == 0 {
			return nil
		}
		block := specKey(v.Fields[0])
		explanation := &Explanation{Why: whyItChanged(v), Advice: waysPastFixedField(v.Step.Rendered(v.Object), block), Group: v.Object.Kind + " " + block}
		if v.Step.Cell.IsProbe(results.RaisedVersion) {
			explanation.Advice = "Keep the chart's version out of that field. Existing releases need the value that they have now, so write it as a constant."
		}
		if v.Step.ChangesChart() && block != "" {
			pin := edit.Edit{Op: edit.OpPinVersion, Object: v.Object, Field: block}
			explanation.Remedies = []edit.Remedy{{Title: "Keep the installed version in " + block + ", whatever the chart's version", Edits: []edit.Edit{pin}}}
		}
		return explanation
	},
}

// whyItChanged may be "".
func whyItChanged(v guarantee.Violation) string {
	switch {
	case v.Step.Cell.IsProbe(results.RaisedVersion):
		return "Only the chart's version was raised, so its next release cannot be installed over this one."
	case !v.Step.ChangesChart() && v.Step.Rendered(v.Object).Is(trace.Generated):
		return "The chart did not change: the field is random, or comes from the clock."
	default:
		return ""
	}
}

// waysPastFixedField never has an object that holds data renamed or deleted.
func waysPastFixedField(object trace.Object, block string) string {
	const keep = "Keep that field as the installed release has it."
	switch {
	case trace.HoldsData(object.Kind):
		return keep + " If it has to change, copy what the object holds to a second one first: one that is renamed or made anew starts empty."
	case object.Kind == "StatefulSet" && block == "volumeClaimTemplates":
		return keep + " If it has to change, delete the StatefulSet with --cascade=orphan before the upgrade, and keep its name and those of its claim templates. " +
			"The claims that exist stay as they are, so grow each of them yourself."
	case object.Kind == "StatefulSet":
		return keep + " If it has to change, delete the StatefulSet with --cascade=orphan before the upgrade, and keep its name, after which its claims are named."
	default:
		return keep + " If it has to change, delete the object before the upgrade, or give it a new name."
	}
}

// specKey is the key below spec that holds the field, or "".
func specKey(field string) string {
	rest, isInSpec := strings.CutPrefix(field, "spec.")
	if !isInSpec {
		return ""
	}
	return strings.FieldsFunc(rest, func(r rune) bool { return r == '.' || r == '[' })[0]
}
