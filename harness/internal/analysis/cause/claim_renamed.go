package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
)

var claimRenamed = Cause{
	ID:       "claim-renamed",
	Doc:      "The new chart gives a claim, or the StatefulSet that names its claims, another name",
	Breaches: []guarantee.Breach{guarantee.ClaimLeft},
	Explain: func(v guarantee.Violation) *Explanation {
		heir := v.Step.Rendered(v.Related[0])
		useOld := edit.Remedy{Title: "Mount the old claim", Edits: []edit.Edit{{Op: edit.OpSupply, Object: heir.Ref, Value: v.Object.Name}}}
		explanation := &Explanation{Page: "object-identity", Group: heir.String(), Remedies: []edit.Remedy{useOld}}
		if len(v.Related) > 1 && len(heir.ClaimTemplates) > 0 {
			explanation.Why = "A StatefulSet's claims are named after it and its claim templates, so a new name for either gives new claims."
		}
		if slices.Contains(v.Step.OutOfSync, v.Object) && !v.Step.Chart.Has(v.Object) {
			explanation.Why += "The chart no longer renders the claim, so it waits to be pruned, which would delete that data."
		}
		return explanation
	},
}
