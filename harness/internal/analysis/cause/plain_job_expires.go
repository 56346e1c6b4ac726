package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var plainJobExpires = Cause{
	ID:       "plain-job-expires",
	Doc:      "A plain Job's TTL removes it, and Argo CD misses it",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Drifts, guarantee.PutBack},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.Rendered(v.Object).Is(trace.HasTTL) || v.Step.Rendered(v.Object).Is(trace.UnstableName) || len(v.Fields) > 0 {
			return nil
		}
		return &Explanation{
			Why:      "Its TTL removes the Job once it has ended, and the next sync runs it again.",
			Advice:   "Remove ttlSecondsAfterFinished, or make the Job a hook.",
			Page:     "vanishing-job",
			Group:    "ttl",
			Remedies: []edit.Remedy{withoutTTL(v.Object)},
		}
	},
}
