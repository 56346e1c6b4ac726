package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var releaseRenamed = Cause{
	ID:       "release-renamed",
	Doc:      "The change gives the release another name or namespace, so the objects of the old one are deleted",
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Cell.Change != results.Renamed || v.Step.Op != trace.Upgrade {
			return nil
		}
		return &Explanation{
			Why:    "The release gets another name or namespace, so the tool deletes the old one's objects and starts the new one empty.",
			Advice: "Keep the old name and namespace. Or first merge a change that " + marksToKeep + ", and move the data yourself.",
			Group:  "renamed " + v.Object.Kind,
		}
	},
}
