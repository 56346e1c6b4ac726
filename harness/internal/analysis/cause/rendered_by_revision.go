package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var renderedByRevision = Cause{
	ID:       "rendered-by-revision",
	Doc:      "A template reads .Release.Revision or .Release.IsUpgrade, which Argo CD never changes",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Churns},
	Explain: func(v guarantee.Violation) *Explanation {
		if object := v.Step.Rendered(v.Object); !object.Is(trace.Static) || !object.Is(trace.ReadsRevision) || object.Is(trace.LooksUp) {
			return nil
		}
		return &Explanation{
			Why:    "An upgrade renders it otherwise than an install does. Argo CD renders every sync as a first install, so there it never changes.",
			Advice: "Do not depend on .Release.Revision or .Release.IsUpgrade, unless the change is meant.",
			Page:   "frozen-release",
			Group:  "revision",
		}
	},
}
