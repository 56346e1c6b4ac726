package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookReplacedAfterDeletion = Cause{
	ID:       "hook-replaced-after-deletion",
	Doc:      "With Replace=true, Argo CD 2.14 replaces a hook that it has just deleted",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureReplacedGone {
			return nil
		}

		return &Explanation{
			Why:    "Argo CD 2.14 deletes a hook before it runs it again, and then tries to replace what it has just deleted.",
			Advice: "Take Replace=true off the hook.",
			Page:   "hook-recreation",
		}
	},
}
