package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var jobNeverEnds = Cause{
	ID:       "job-never-ends",
	Doc:      "An engine waits for a Job that runs on",
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseEndless) {
			return nil
		}
		return &Explanation{Advice: "Give it an activeDeadlineSeconds, or make it a plain object that no hook has to wait for."}
	},
}
