package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crdHookStays = Cause{
	ID:       "crd-hook-stays",
	Doc:      "Helm never deletes a CRD that is a hook",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Object)
		if v.Event.Refusal.Reason != trace.ReasonAlreadyExists || hook.Kind != "CustomResourceDefinition" || !hook.IsHelmHook() {
			return nil
		}
		return &Explanation{
			Message:  fmt.Sprintf("the hook %s is still there from before. Helm never deletes a CRD that is a hook, whatever its delete policy says.", hook.Ref),
			Advice:   "Move the CRD into crds/, or make it a plain object.",
			Page:     "create-or-apply",
			Remedies: []edit.Remedy{asPlainObject(hook), switchOff(hook.Ref)},
		}
	},
}
