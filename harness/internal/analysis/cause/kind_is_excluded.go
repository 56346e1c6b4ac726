package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
)

var kindIsExcluded = Cause{
	ID:       "kind-is-excluded",
	Doc:      "Argo CD's stock settings exclude some kinds",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Excluded},
	Explain: func(v guarantee.Violation) *Explanation {
		return &Explanation{Group: v.Object.Kind, Remedies: []edit.Remedy{switchOff(v.Object)}}
	},
}
