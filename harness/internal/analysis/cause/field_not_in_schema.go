package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var fieldNotInSchema = Cause{
	ID:       "field-not-in-schema",
	Doc:      "Server-side apply refuses a field that the kind does not have, or a value of the wrong type",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		unknown, mistyped := v.Event.Refusal.FieldsWith(trace.FieldUnknown), v.Event.Refusal.FieldsWith(trace.FieldWrongType)
		switch {
		case len(unknown) > 0:
			return &Explanation{
				Message: fmt.Sprintf("%s has %s, which its kind's schema lacks. Server-side apply refuses that, where a create or a client-side patch drops the field.",
					v.Object, phrase.List(pathsOf(unknown))),
				Advice:   "Correct the field's name or indentation, or remove it. If a newer CRD has it, that must be applied first.",
				Page:     "create-or-apply",
				Remedies: []edit.Remedy{omitEmpty(v.Object, pathsOf(unknown))},
			}
		case len(mistyped) > 0:
			return &Explanation{
				Message: fmt.Sprintf("%s of %s has the wrong type, so server-side apply cannot read the object.", phrase.List(pathsOf(mistyped)), v.Object),
				Advice:  "Render the type that the field has. A number or a truth value that is meant as text needs `quote`.",
			}
		default:
			return nil
		}
	},
}
