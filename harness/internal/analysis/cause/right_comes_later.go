package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

var rightComesLater = Cause{
	ID:       "right-comes-later",
	Doc:      "A role or its binding is not there while the hook that needs it runs",
	Breaches: []guarantee.Breach{guarantee.LacksRight},
	Explain: func(v guarantee.Violation) *Explanation {
		job, missing := v.Step.Object(v.Related[0]), v.Step.Object(v.Object)
		explanation := &Explanation{Advice: joinEvents(job, missing), Page: "tie-order", Group: job.String(), Remedies: supplyHook(v.Step.Chart, job)}
		if !missing.IsHelmHook() {
			explanation.Advice = fmt.Sprintf("If %s needs the right, give it a role and binding of its own: hooks with new names, the same events and a lower weight.", job.Ref)
		}
		if v.Severity != results.Error {
			explanation.Page = "cleanup-scope"
		}
		return explanation
	},
}
