package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var plainJobIsNotAwaited = Cause{
	ID:       "plain-job-is-not-awaited",
	Doc:      "Helm and Argo CD do not wait for a Job that is no hook",
	Breaches: []guarantee.Breach{guarantee.FailureIgnored},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Object(v.Object).Hook() != "" {
			return nil
		}
		return &Explanation{Why: "It is a plain Job, and nothing waits for its result.", Advice: "Make it a hook, or install with Helm's --wait-for-jobs.", Page: "health-gate"}
	},
}
