package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
)

var neededComesLater = Cause{
	ID:       "needed-comes-later",
	Doc:      "Weights, events or the plain objects' later turn put something after the workload that needs it",
	Breaches: []guarantee.Breach{guarantee.MadeTooLate},
	Explain: func(v guarantee.Violation) *Explanation {
		user, needed := v.Step.Object(v.Related[0]), v.Step.Object(v.Object)
		switch {
		case user.Hook() == "" && needed.Hook() == "":
			return nil
		case user.Hook() == "":
			return &Explanation{
				Why:      "It is a hook that does not run before the plain objects in this step.",
				Advice:   fmt.Sprintf(plainCopy, needed.Kind),
				Page:     "health-gate",
				Remedies: plainForWorkloads(v.Step.Chart, needed),
			}
		case needed.Hook() == "":
			return &Explanation{
				Why:      "Plain objects are created only after the pre hooks have ended.",
				Advice:   supplyEarlier(user, needed),
				Page:     "tie-order",
				Remedies: supplyHook(v.Step.Chart, user),
			}
		default:
			return &Explanation{Advice: joinEvents(user, needed), Page: "tie-order", Remedies: supplyHook(v.Step.Chart, user)}
		}
	},
}
