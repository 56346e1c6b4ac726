package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var bindingBeforeRole = Cause{
	ID:       "binding-before-role",
	Doc:      "A binding's weight or name puts it before its role",
	Breaches: []guarantee.Breach{guarantee.BindingFirst},
	Explain: func(v guarantee.Violation) *Explanation {
		role, weight := v.Step.Rendered(v.Related[0]), v.Step.Object(v.Object).Weight()-1
		explanation := &Explanation{Page: "tie-order", Group: "bindings"}
		explanation.Advice = fmt.Sprintf("Make %s a hook of the same events with a lower weight than the binding: %s: \"%d\".", role.Ref, trace.HelmWeight, weight)
		if role.IsHelmHook() {
			explanation.Remedies = []edit.Remedy{{Title: "Give the role a lower weight than its binding", Edits: []edit.Edit{withWeight(role.Ref, weight)}}}
		}
		return explanation
	},
}
