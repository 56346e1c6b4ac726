package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var hooksRunInEverySync = Cause{
	ID:       "hooks-run-in-every-sync",
	Doc:      "Argo CD runs install and upgrade hooks in every sync",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.RunsAgain},
	Explain: func(v guarantee.Violation) *Explanation {
		return &Explanation{
			Why:    "Argo CD runs install and upgrade hooks on every sync.",
			Advice: "Make it safe to run at any time, and list both the install and the upgrade event, so that both tools run it alike.",
			Page:   "every-sync",
			Group:  v.Step.Label(),
		}
	},
}
