package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var neverAnUpgrade = Cause{
	ID:       "never-an-upgrade",
	Doc:      "Argo CD renders every sync as a first install, so .Release.IsUpgrade is never true",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.HookSkipped},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.Rendered(v.Object).Is(trace.UpgradeOnly) {
			return nil
		}
		return &Explanation{
			Why:    "The chart renders it only for an upgrade, and Argo CD renders every sync as a first install.",
			Advice: "Do not let .Release.IsUpgrade or .Release.Revision decide whether it exists; use a value.",
			Page:   "frozen-release",
			Group:  "upgrade only",
		}
	},
}
