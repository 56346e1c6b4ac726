package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var commandFails = Cause{
	ID:       "command-fails",
	Doc:      "A Job's own command fails",
	Breaches: []guarantee.Breach{guarantee.JobFails},
	Explain: func(v guarantee.Violation) *Explanation {
		return &Explanation{Page: "failure-cleanup"}
	},
}
