package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookAndPlainShareName = Cause{
	ID:       "hook-and-plain-share-name",
	Doc:      "A hook and a plain object have one name, in one version of the chart or across two",
	Breaches: []guarantee.Breach{guarantee.Removed, guarantee.Refused, guarantee.HookInTheWay},
	Explain: func(v guarantee.Violation) *Explanation {
		versions := v.Step.Cell.Any.Where(func(o trace.Object) bool { return o.Ref == v.Object })
		isPlain := func(o trace.Object) bool { return o.Hook() == "" }
		if !slices.ContainsFunc(versions, isPlain) || !slices.ContainsFunc(versions, v.Step.TakesForHook) {
			return nil
		}
		if v.Breach != guarantee.Removed && v.Event.Refusal.Reason != trace.ReasonAlreadyExists {
			return nil
		}
		return &Explanation{
			Why:    "The chart has that name both as a hook and as a plain object, in one version or across two.",
			Advice: "Give the hook a new name.",
			Page:   "object-identity",
			Group:  "also a hook",
		}
	},
}
