package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var claimsGoWithTheirSet = Cause{
	ID:       "claims-go-with-their-set",
	Doc:      "A StatefulSet's retention policy deletes its claims",
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Event.ByEngine() || !v.Step.Cell.MadeByController(*v.Event) {
			return nil
		}
		return &Explanation{
			Why:    "Its StatefulSet was deleted or scaled down, and the persistentVolumeClaimRetentionPolicy of that says Delete.",
			Advice: "Keep the StatefulSet's name and size, or first release a version whose policy is Retain.",
			Group:  "retention",
		}
	},
}
