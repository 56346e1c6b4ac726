package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var releaseRemoved = Cause{
	ID:       "release-removed",
	Doc:      "The change removes the release from the repository, or moves it to another deployer, so its tool uninstalls it",
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Cell.Change != results.Removed || v.Step.Object(v.Object).IsKept() {
			return nil
		}
		return &Explanation{
			Why:    "The change takes the release away from what deploys it, so the tool uninstalls it.",
			Advice: "To keep the data, first merge a change that " + marksToKeep + ". If the loss is meant, accept this finding.",
			Group:  "removed " + v.Object.Kind,
		}
	},
}

const marksToKeep = "marks the object with " + trace.HelmKeep + ": keep and " + trace.ArgoSyncOption + ": Prune=false,Delete=false"
