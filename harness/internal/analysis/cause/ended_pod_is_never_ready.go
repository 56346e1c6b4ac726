package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var endedPodIsNeverReady = Cause{
	ID:       "ended-pod-is-never-ready",
	Doc:      "Helm waits for a plain Pod to be ready, which one that has ended never is",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		for _, e := range v.Step.Requests {
			hasEnded := e.Action == trace.Completed || e.Action == trace.Crashed
			if isBlockedBy(v, trace.CauseIdle) && e.Kind == "Pod" && e.Hook == "" && hasEnded {
				return &Explanation{
					Object:  e.Ref,
					Message: fmt.Sprintf("%s has ended, and Helm waits for it to be ready, which a Pod that has ended never is.", e.Ref),
					Advice:  "Make it a Job, or a hook.",
					Page:    "health-gate",
				}
			}
		}
		return nil
	},
}
