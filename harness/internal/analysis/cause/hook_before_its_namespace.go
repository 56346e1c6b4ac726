package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookBeforeItsNamespace = Cause{
	ID:       "hook-before-its-namespace",
	Doc:      "A pre hook is in a Namespace that is a plain object of the chart",
	Breaches: []guarantee.Breach{guarantee.NoNamespace},
	Explain: func(v guarantee.Violation) *Explanation {
		namespace := v.Step.Chart.Get(trace.Ref{Kind: "Namespace", Name: v.Object.Namespace})
		if namespace.Hook() != "" || v.Step.Object(v.Object).Hook() == "" {
			return nil
		}
		later := edit.Remedy{Title: "Make the pre hooks in " + namespace.String() + " post hooks"}
		for _, hook := range v.Step.Chart.Objects {
			if hook.Namespace == namespace.Name && hook.Has(trace.HelmHook, "pre-install") {
				later.Edits = append(later.Edits, toPostHook(hook))
			}
		}
		return &Explanation{
			Message:  fmt.Sprintf("the hook %s is in %s. That is a plain object of the chart, and so is created only after the pre hooks.", v.Object, namespace.Ref),
			Page:     "tie-order",
			Group:    namespace.Name,
			Remedies: []edit.Remedy{later, switchOff(v.Object)},
		}
	},
}
