package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var keepIsHelms = Cause{
	ID:       "keep-is-helms",
	Doc:      "Argo CD does not prune or delete by Helm's `keep` alone",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Object(v.Object)
		if !object.IsKept() || object.Hook() != "" || !v.Event.ByEngine() {
			return nil
		}
		const options = "Prune=false,Delete=false"
		return &Explanation{
			Advice:   "Add " + trace.ArgoSyncOption + ": " + options + " beside keep.",
			Page:     "leftovers",
			Group:    "kept",
			Remedies: []edit.Remedy{{Title: "Tell Argo CD to keep it too", Edits: []edit.Edit{addToken(object, trace.ArgoSyncOption, options)}}},
		}
	},
}
