package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var policyKeepsOldHook = Cause{
	ID:       "policy-keeps-old-hook",
	Doc:      "A delete policy without before-hook-creation leaves the last run's hook in the way",
	Breaches: []guarantee.Breach{guarantee.HookInTheWay, guarantee.BlocksNextInstall},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Object)
		explanation := &Explanation{
			Advice:   "Set " + trace.HelmPolicy + ": " + trace.BeforeHookCreation + ", with " + trace.HookSucceeded + " if only hooks need it.",
			Page:     "create-or-apply",
			Remedies: []edit.Remedy{recreateEachTime(hook)},
		}
		if v.Breach == guarantee.BlocksNextInstall {
			explanation.Page, explanation.Group = "leftovers", "in the way"
		}
		// That policy would delete what it holds.
		if trace.HoldsData(hook.Kind) && !v.Step.Chart.IsScratch(hook) {
			explanation.Advice, explanation.Remedies = makePlain(hook), []edit.Remedy{asPlainObject(hook)}
		}
		return explanation
	},
}
