package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var installHookIsNotUpgraded = Cause{
	ID:       "install-hook-is-not-upgraded",
	Doc:      "Helm makes a hook of the install once, and never updates it",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Stale},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Rendered(v.Object)
		return &Explanation{
			Why:    "It is a hook of the install only, and an upgrade does not touch such a one.",
			Advice: makePlain(hook),
			Page:   "frozen-release",
			Group:  "install hook",
		}
	},
}
