package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var finalizerStays = Cause{
	ID:       "finalizer-stays",
	Doc:      "Nothing removes a finalizer that the chart writes",
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseFinalizer) {
			return nil
		}
		return &Explanation{Advice: "Remove the finalizer from the template, or keep its controller running until the object is gone."}
	},
}
