package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crashHoldsHooksBack = Cause{
	ID:       "crash-holds-hooks-back",
	Doc:      "An engine waits for a workload whose command fails, and so never starts the post hooks",
	Breaches: []guarantee.Breach{guarantee.Crashes},
	Explain: func(v guarantee.Violation) *Explanation {
		var hooks []trace.Ref
		for _, object := range v.Step.Chart.Objects {
			if trace.RunsOnce(object.Kind) && object.Has(trace.HelmHook, "post-"+string(v.Step.Op)) && !v.Step.Did(object.Ref, trace.Created) {
				hooks = append(hooks, object.Ref)
			}
		}
		if !v.BreaksStep || len(hooks) == 0 {
			return nil
		}
		return &Explanation{Why: "An engine that waits for it never gets to " + phrase.Refs(hooks) + ".", Page: "health-gate"}
	},
}
