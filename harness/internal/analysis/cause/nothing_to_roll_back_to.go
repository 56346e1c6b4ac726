package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var nothingToRollBackTo = Cause{
	ID:       "nothing-to-roll-back-to",
	Doc:      "A change that starts no sync leaves no entry in Argo CD's history",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureNoHistory {
			return nil
		}

		return &Explanation{
			Why:    "Argo CD has no earlier sync to return to. A change that started no sync, such as one to hooks alone, leaves no entry in its history.",
			Advice: "Revert the commit instead.",
			Page:   "rollback-hooks",
		}
	},
}
