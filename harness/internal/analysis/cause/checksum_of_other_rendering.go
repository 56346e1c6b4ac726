package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var checksumOfOtherRendering = Cause{
	ID:       "checksum-of-other-rendering",
	Doc:      "At the install, a checksum is made from a second rendering of a generated Secret",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Churns},
	Explain: func(v guarantee.Violation) *Explanation {
		isKept := func(used trace.Ref) bool {
			secret := v.Step.Rendered(used)
			return secret.Is(trace.LooksUp) && secret.Is(trace.Generated) && len(v.Step.Changed(used)) == 0
		}
		workload := v.Step.Rendered(v.Object)
		at := slices.IndexFunc(workload.Uses, isKept)
		if at < 0 || v.Step.Index != 1 || !workload.Is(trace.Generated) || !v.Step.OnlyFollows(v.Object) {
			return nil
		}
		return &Explanation{
			Why: fmt.Sprintf("%s stays as it is, by `lookup`. At the install there was nothing to look up, so a checksum of it was made from other random values, "+
				"and the first upgrade restarts the Pods.", workload.Uses[at]),
			Advice: "Make the checksum from the chart's values instead, or accept one restart.",
			Group:  "checksum",
		}
	},
}
