package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
)

var suspendedWorkload = Cause{
	ID:       "suspended-workload",
	Doc:      "An engine waits for a Job or Deployment that is told not to run",
	Breaches: []guarantee.Breach{guarantee.Suspended},
	Explain: func(v guarantee.Violation) *Explanation {
		field := "suspend"
		if v.Object.Kind == "Deployment" {
			field = "paused"
		}
		resume := edit.Remedy{
			Title: fmt.Sprintf("Remove `%s` from %s", field, v.Object),
			Edits: []edit.Edit{edit.RemoveField(v.Object, "spec."+field)},
			Cost:  "it starts at once, which the chart holds back",
		}
		return &Explanation{Page: "health-gate", Remedies: []edit.Remedy{resume, switchOff(v.Object)}}
	},
}
