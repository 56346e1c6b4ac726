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
			Advice: "Make it safe to run at any time. To have both tools run it alike, give it the install and the upgrade event of one phase, such as pre-install,pre-upgrade.",
			Page:   "every-sync",
			Group:  v.Step.Label(),
		}
	},
}
