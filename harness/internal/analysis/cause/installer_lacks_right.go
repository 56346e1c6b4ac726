package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
)

var installerLacksRight = Cause{
	ID:       "installer-lacks-right",
	Doc:      "The installer's account may not make the object",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Event.Refusal.Unauthorized {
			return nil
		}
		return &Explanation{
			Advice:   "Install with an account that has this right, or take the object out of the chart.",
			Group:    "rights",
			Remedies: []edit.Remedy{switchOff(v.Object)},
		}
	},
}
