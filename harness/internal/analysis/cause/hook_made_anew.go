package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookMadeAnew = Cause{
	ID:       "hook-made-anew",
	Doc:      "A hook that holds something is deleted and created each time that it runs",
	Breaches: []guarantee.Breach{guarantee.DataRecreated, guarantee.IdentityRecreated, guarantee.ReplacedInUse, guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Object)
		if hook.Hook() == "" {
			return nil
		}
		explanation := &Explanation{
			Why:      "It is a hook, and a hook's delete policy, by default " + trace.BeforeHookCreation + ", deletes it whatever else it is marked.",
			Advice:   makePlain(hook),
			Page:     recreationPage(hook),
			Group:    "hook " + hook.Kind,
			Remedies: plainForWorkloads(v.Step.Chart, hook),
		}
		if !hook.FiresOn(v.Step.Op) && hook.IsHelmHook() {
			explanation.Why += " Argo CD runs install hooks in every sync."
		}
		servesHook := slices.ContainsFunc(v.Step.Chart.Users(hook.Ref), trace.Object.IsHelmHook)
		if hook.Kind == "ServiceAccount" || (servesHook && !isBeyondCopying(hook)) {
			explanation.Advice = fmt.Sprintf(plainCopy, hook.Kind)
		}
		return explanation
	},
}

func recreationPage(hook trace.Object) string {
	if facts.HasUnknownPolicy(hook) {
		return "unknown-delete-policy"
	}
	return "hook-recreation"
}
