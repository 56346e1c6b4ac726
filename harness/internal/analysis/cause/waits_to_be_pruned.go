package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var waitsToBePruned = Cause{
	ID:       "waits-to-be-pruned",
	Doc:      "The chart no longer has an object, and the sync does not prune it",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Drifts},
	Explain: func(v guarantee.Violation) *Explanation {
		if !slices.ContainsFunc(v.Step.Drift, func(drift trace.Drift) bool { return drift.Ref == v.Object && drift.Extra }) {
			return nil
		}
		explanation := &Explanation{
			Message: fmt.Sprintf("the Application stays OutOfSync, since the chart no longer has %s, and that waits to be pruned.", v.Object),
			Advice:  "Sync once with prune, if it is meant to go.",
			Page:    "leftovers",
			Group:   "prune " + v.Object.Kind,
		}
		if trace.HoldsData(v.Object.Kind) {
			explanation.Advice = "The next sync with prune deletes it with all that it holds. Put it back into the chart, or annotate the live object " + trace.ArgoSyncOption + ": Prune=false."
		}
		return explanation
	},
}
