package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var claimStillMounted = Cause{
	ID:       "claim-still-mounted",
	Doc:      "A claim cannot go while a workload mounts it",
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseFinalizer) || v.Blocker.Needs == nil {
			return nil
		}
		const keep = "Keep the claim for as long as what mounts it."
		claim, holder := v.Step.Object(v.Object), *v.Blocker.Needs
		if v.Step.Op == trace.Uninstall && !v.Step.RunsHelm() && v.Step.WasTerminating(claim.Ref) {
			explanation := &Explanation{
				Message: fmt.Sprintf("%s is terminating already, and until it has gone Argo CD deletes nothing else, not even %s, which holds it.", claim.Ref, holder),
				Advice:  keep,
				Page:    "leftovers",
			}
			if claim.Hook() != "" {
				explanation.Advice, explanation.Remedies = makePlain(claim), []edit.Remedy{asPlainObject(claim)}
			}
			return explanation
		}
		return &Explanation{
			Message: fmt.Sprintf("the %s waits for %s to go, and %s stays and still uses it.", v.Step.Label(), claim.Ref, holder),
			Advice:  keep,
			Page:    "leftovers",
		}
	},
}
