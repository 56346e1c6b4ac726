package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var prunedBesideRelease = Cause{
	ID:       "pruned-beside-release",
	Doc:      "The change removes an object that the release uses and that something else deploys",
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		isBeside := v.Step.Cell.Any.Has(v.Object) && v.Step.Rendered(v.Object).Template == ""
		if v.Step.Cell.Change == "" || !isBeside {
			return nil
		}
		return &Explanation{
			Why:    "It is no part of the chart. The change takes it out of what deploys it, which then prunes it.",
			Advice: "Keep it in the repository, or first merge a change that marks it not to be pruned. If the deletion is meant, accept this finding.",
		}
	},
}
