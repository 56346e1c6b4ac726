package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var noSyncStarts = Cause{
	ID:       "no-sync-starts",
	Doc:      "Automation starts no sync unless a plain object changes",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.HookSkipped},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Started() {
			return nil
		}
		return &Explanation{
			Why:    "No plain object changes, so no sync starts and no hook runs.",
			Advice: "If the hook must run for such a change, let a plain object change with it, such as a ConfigMap with the hook's checksum.",
			Page:   "every-sync",
			Group:  "no sync",
		}
	},
}
