package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hooksOutliveRelease = Cause{
	ID:       "hooks-outlive-release",
	Doc:      "An uninstall leaves hooks, kept objects and crds/",
	Breaches: []guarantee.Breach{guarantee.Left},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Object(v.Object)
		explanation := &Explanation{Page: "leftovers", Group: "plain"}
		if object.Hook() == "" || object.IsKept() || object.Kind == "CustomResourceDefinition" {
			return explanation
		}
		explanation.Why, explanation.Group = "It is a hook, and hooks are no part of a release.", "hooks"
		if v.Severity != results.Info {
			explanation.Advice, explanation.Remedies = makePlain(object), []edit.Remedy{asPlainObject(object)}
		} else if v.Step.Chart.IsScratch(object) || trace.RunsOnce(object.Kind) {
			explanation.Advice = fmt.Sprintf("Nothing. The delete policy %s,%s would clean it up.", trace.BeforeHookCreation, trace.HookSucceeded)
		}
		return explanation
	},
}
