package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crdAmongDeleteHooks = Cause{
	ID:       "crd-among-delete-hooks",
	Doc:      "Argo CD takes all delete hooks at once, so it cannot wait for a CRD among them",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseFailed) || v.Step.Failure.Cause != trace.FailureUnknownKind {
			return nil
		}
		return &Explanation{
			Why:    "Argo CD takes all delete hooks at once, so it cannot wait for a CRD among them.",
			Advice: "Make the CRD a plain object, or put it into crds/.",
			Page:   "crd-timing",
		}
	},
}
