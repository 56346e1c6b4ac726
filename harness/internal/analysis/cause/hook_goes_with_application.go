package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookGoesWithApplication = Cause{
	ID:       "hook-goes-with-application",
	Doc:      "Argo CD deletes the hooks that are still there with the Application, which Helm leaves",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.IdentityDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Object)
		if v.Step.Op != trace.Uninstall || hook.Hook() == "" {
			return nil
		}
		return &Explanation{
			Why:      "It is a hook, and Argo CD deletes those with the Application.",
			Advice:   "If it must outlive the release, annotate it " + trace.ArgoSyncOption + ": Delete=false.",
			Page:     "leftovers",
			Group:    "hook " + hook.Kind,
			Remedies: []edit.Remedy{{Title: "Tell Argo CD to keep it", Edits: []edit.Edit{addToken(hook, trace.ArgoSyncOption, "Delete=false")}}},
		}
	},
}
