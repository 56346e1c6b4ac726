package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var admissionRefuses = Cause{
	ID:       "admission-refuses",
	Doc:      "An admission rule or a quota refuses the object",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Event.Refusal.Reason != trace.ReasonForbidden {
			return nil
		}
		return &Explanation{
			Advice:   "An admission rule or a quota refuses it, and more rights would not help. Change the object, or the rule that the message names.",
			Remedies: []edit.Remedy{switchOff(v.Object)},
		}
	},
}
