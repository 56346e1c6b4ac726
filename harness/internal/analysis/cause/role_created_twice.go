package cause

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var roleCreatedTwice = Cause{
	ID:       "role-created-twice",
	Doc:      "With Replace=true, Argo CD creates a new role or binding twice",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Event.Refusal.Reason != trace.ReasonAlreadyExists || !strings.HasSuffix(strings.TrimSuffix(v.Object.Kind, "Binding"), "Role") {
			return nil
		}
		return &Explanation{
			Message: fmt.Sprintf("%s is refused as existing already. With Replace=true, Argo CD creates a new role or binding twice: "+
				"once as it reconciles rights, and once more as asked (https://github.com/argoproj/argo-cd/issues/24154).", v.Object),
			Advice: "Sync with ServerSideApply=true in place of Replace=true, or move to an Argo CD that has the fix.",
			Group:  "replace",
		}
	},
}
