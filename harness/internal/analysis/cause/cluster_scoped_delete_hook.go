package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var clusterScopedDeleteHook = Cause{
	ID:       "cluster-scoped-delete-hook",
	Doc:      "Argo CD before 3.4 does not find a delete hook that is outside any namespace",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseFailed) || v.Step.Op != trace.Uninstall {
			return nil
		}
		for _, e := range v.Step.Requests {
			if e.Action == trace.Rejected && e.Refusal.Reason == trace.ReasonAlreadyExists && e.Namespace == "" && v.Step.Did(e.Ref, trace.Created) {
				return &Explanation{
					Object:  e.Ref,
					Message: fmt.Sprintf("%s is a delete hook outside any namespace. Argo CD does not find it once it is there, and tries to create it again for ever.", e.Ref),
					Advice:  "Keep delete hooks to namespaced objects, or move to Argo CD 3.4 or later.",
					Page:    "delete-hooks",
				}
			}
		}
		return nil
	},
}
