package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

var jobAssumedToFail = Cause{
	ID:       "job-assumed-to-fail",
	Doc:      "The user asked what happens if this Job fails",
	Breaches: []guarantee.Breach{guarantee.JobFails, guarantee.FailureIgnored},
	Explain: func(v guarantee.Violation) *Explanation {
		explanation := &Explanation{Page: "failure-cleanup"}
		switch {
		case slices.Contains(v.Step.Cell.FailJobs, v.Object.Name):
			explanation.Why = "That is as --fail-job asked."
		case slices.ContainsFunc(v.Step.Assumptions(v.Object), func(entry spec.Assumption) bool { return entry.Ends == spec.EndsFailed }):
			explanation.Why = "That is as was assumed."
		default:
			return nil
		}
		if v.Breach == guarantee.JobFails {
			explanation.Advice = "Nothing, if a failure of this Job should stop the release. The timelines show what each engine leaves behind."
		}
		return explanation
	},
}
