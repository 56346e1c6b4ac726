package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var deleteHookComesLast = Cause{
	ID:       "delete-hook-comes-last",
	Doc:      "A post-delete hook needs a plain object, which is gone by then",
	Breaches: []guarantee.Breach{guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		user := v.Step.Object(v.Related[0])
		if !user.IsHelmHook() {
			return nil
		}
		return &Explanation{Advice: ownCopy(user.Ref, v.Object.Kind), Page: "delete-hooks", Remedies: supplyHook(v.Step.Chart, user)}
	},
}
