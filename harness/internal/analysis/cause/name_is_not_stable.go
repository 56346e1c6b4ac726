package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var nameIsNotStable = Cause{
	ID:       "name-is-not-stable",
	Doc:      "An object's name is random or comes from the clock",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Drifts, guarantee.PutBack},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.Rendered(v.Object).Is(trace.UnstableName) {
			return nil
		}
		const advice = "Make the name from the chart's version and values"
		return &Explanation{
			Why:      "Its name is random or comes from the clock, so every new commit or hard refresh renders another object.",
			Advice:   advice + ", or make the object a hook.",
			Page:     "every-sync",
			Remedies: []edit.Remedy{{Title: advice, Edits: []edit.Edit{{Op: edit.OpRenameEachRelease, Object: v.Object}}}},
		}
	},
}
