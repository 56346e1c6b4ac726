package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var plainBecameHook = Cause{
	ID:       "plain-became-hook",
	Doc:      "An object was plain and is now a hook, so the upgrade deletes it as one that the chart has dropped",
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.Removed, guarantee.RenderedOnce, guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		wasPlain := object.Earlier != nil && object.Earlier.Hook() == ""
		if v.Step.Op != trace.Upgrade || !wasPlain || object.Hook() == "" || object.Has(trace.HelmPolicy, trace.HookSucceeded) {
			return nil
		}
		return &Explanation{
			Why:      "It was a plain object in the installed release, and is a hook in the new one. Hooks are no part of a release, so the upgrade deletes it as dropped from the chart.",
			Advice:   "Annotate the hook " + trace.HelmKeep + ": keep, which Helm reads from the live object before it deletes. Or give the hook a name of its own, and keep the plain object.",
			Page:     "object-identity",
			Group:    "became a hook",
			Remedies: []edit.Remedy{markKeep(object)},
		}
	},
}
