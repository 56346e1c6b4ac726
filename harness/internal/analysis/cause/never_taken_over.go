package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

var neverTakenOver = Cause{
	ID:       "never-taken-over",
	Doc:      "A takeover that finds nothing to sync does not mark the objects as the Application's",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Left},
	Explain: func(v guarantee.Violation) *Explanation {
		wasIdle := slices.ContainsFunc(v.Step.Cell.Steps, func(step *facts.Step) bool { return step.TakesOver() && !step.Started() })
		isWritten := slices.ContainsFunc(v.Step.Cell.Story(v.Object), func(p results.Proof) bool { return p.Column == v.Step.Column && p.ByEngine() })
		if !wasIdle || isWritten || v.Step.Object(v.Object).Hook() != "" {
			return nil
		}
		return &Explanation{
			Why:    "The Application was Synced from the start, so no sync ran, and Argo CD never wrote to it.",
			Advice: "Sync the Application once by hand after the move, without ApplyOutOfSyncOnly.",
			Group:  "idle",
		}
	},
}
