package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var rollbackUnderAutomation = Cause{
	ID:       "rollback-under-automation",
	Doc:      "Argo CD refuses a rollback while automated sync is on",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureAutomated {
			return nil
		}

		return &Explanation{Advice: "Revert the commit, or switch automated sync off before the rollback.", Page: "rollback-hooks"}
	},
}
