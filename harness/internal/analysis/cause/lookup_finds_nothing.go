package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var lookupFindsNothing = Cause{
	ID:       "lookup-finds-nothing",
	Doc:      "Argo CD renders with no cluster, so a value that `lookup` should keep is generated anew",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.IdentityChanged, guarantee.Churns},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.Rendered(v.Object).Is(trace.LooksUp) {
			return nil
		}
		return &Explanation{
			Why:      "The chart calls `lookup`, which finds nothing under Argo CD, so this happens with every commit.",
			Advice:   "Take the value from the chart's values or from an existing Secret. Or let the Application ignore those fields, with RespectIgnoreDifferences=true.",
			Page:     "empty-lookup",
			Group:    "lookup",
			Remedies: keepGenerated(v),
		}
	},
}
