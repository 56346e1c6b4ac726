package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
)

var deletedByItsPolicy = Cause{
	ID:       "deleted-by-its-policy",
	Doc:      "A hook is deleted before a later hook or a plain workload needs it",
	Breaches: []guarantee.Breach{guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		user, needed := v.Step.Object(v.Related[0]), v.Step.Object(v.Object)
		switch {
		case !needed.IsHelmHook():
			return nil
		case user.IsHelmHook():
			return &Explanation{Advice: joinEvents(user, needed), Page: "cleanup-scope", Remedies: supplyHook(v.Step.Chart, user)}
		default:
			return &Explanation{
				Why:      "It is a hook, and its delete policy removes it once the hooks are done.",
				Advice:   fmt.Sprintf(plainCopy, needed.Kind),
				Page:     "cleanup-scope",
				Remedies: plainForWorkloads(v.Step.Chart, needed),
			}
		}
	},
}
