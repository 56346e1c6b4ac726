package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
)

var claimWaitsForPod = Cause{
	ID:       "claim-waits-for-pod",
	Doc:      "A claim is bound only once a Pod uses it, and the engine waits for the claim first",
	Breaches: []guarantee.Breach{guarantee.ClaimUnbound},
	Explain: func(v guarantee.Violation) *Explanation {
		return &Explanation{Page: "health-gate", Remedies: []edit.Remedy{asPlainObject(v.Step.Object(v.Object)), switchOff(v.Object)}}
	},
}
