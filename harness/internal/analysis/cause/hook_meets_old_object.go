package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
)

var hookMeetsOldObject = Cause{
	ID:       "hook-meets-old-object",
	Doc:      "A pre-upgrade hook needs a key that only the new version of a plain object has",
	Breaches: []guarantee.Breach{guarantee.NeverMade},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Blocker == nil || v.Blocker.Key == "" {
			return nil
		}
		hook, needed := v.Step.Object(v.Related[0]), v.Step.Chart.Get(v.Object)
		if hook.Hook() == "" || needed.Hook() != "" || !slices.Contains(needed.Keys, "data."+v.Blocker.Key) {
			return nil
		}
		return &Explanation{
			Why:      "The new chart adds that key, but plain objects are updated only after the pre hooks have ended, so the hook meets the old one.",
			Advice:   ownCopy(hook.Ref, needed.Kind),
			Page:     "tie-order",
			Remedies: supplyHook(v.Step.Chart, hook),
		}
	},
}
