package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var appliedThroughAnnotation = Cause{
	ID:       "applied-through-annotation",
	Doc:      "Client-side apply keeps a copy of the whole object in an annotation",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.TooLarge},
	Explain: func(v guarantee.Violation) *Explanation {
		const option = "ServerSideApply=true"
		return &Explanation{
			Advice: "Annotate it " + trace.ArgoSyncOption + ": " + option + ", or set that sync option in the Application.",
			Group:  "size",
			Remedies: []edit.Remedy{
				{Title: "Annotate the large objects for server-side apply", Edits: []edit.Edit{addToken(v.Step.Object(v.Object), trace.ArgoSyncOption, option)}},
				{Title: "Sync with server-side apply", Edits: []edit.Edit{{Op: edit.OpSyncOption, Value: option}}},
			},
		}
	},
}
