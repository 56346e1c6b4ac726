package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var emptyFieldTakesDefaultBack = Cause{
	ID:       "empty-field-takes-default-back",
	Doc:      "A field with no value takes back what the API server had filled in",
	Breaches: []guarantee.Breach{guarantee.Immutable},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		if len(object.Nulls) == 0 || slices.ContainsFunc(object.Changes, func(field string) bool { return trace.IsWithin(field, "spec") }) {
			return nil
		}
		omit := edit.Remedy{Title: "Leave out the fields that have no value"}
		for _, field := range object.Nulls {
			omit.Edits = append(omit.Edits, edit.Edit{Op: edit.OpOmitIfEmpty, Object: object.Ref, Field: "spec." + field})
		}
		return &Explanation{
			Why:      fmt.Sprintf("The chart renders the same spec as before, but writes %s with no value, which takes back what the API server had filled in.", phrase.List(object.Nulls)),
			Advice:   "Leave the field out of the template where it has no value.",
			Group:    object.Kind,
			Remedies: []edit.Remedy{omit},
		}
	},
}
