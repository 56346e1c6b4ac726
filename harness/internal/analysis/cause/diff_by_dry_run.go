package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var diffByDryRun = Cause{
	ID:       "diff-by-dry-run",
	Doc:      "Argo CD's server-side diff is a dry run, which the API server refuses as it would the change",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Immutable},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Event != nil {
			return nil
		}
		return &Explanation{Why: "Argo CD compares by a dry run, and the API server refuses that for a field that cannot be changed."}
	},
}
