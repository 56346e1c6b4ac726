package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var kindIsUnknown = Cause{
	ID:       "kind-is-unknown",
	Doc:      "The cluster has no CRD for an object when the engine looks at it",
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureUnknownKind {
			return nil
		}

		explanation := &Explanation{Page: "crd-timing", Remedies: []edit.Remedy{switchOff(v.Objects()...)}}
		explanation.Advice = "If the cluster is meant to have the CRD already, pass it with --setup. Else put it into crds/."
		for _, crd := range v.Step.Chart.Where(func(o trace.Object) bool { return o.Defines == v.Object.Kind }) {
			explanation.Why = fmt.Sprintf("The chart has %s, but the engine looks for the kind before it has created that.", crd.Ref)
			explanation.Advice = "Keep the resources of that kind out of pre hooks."
			if !crd.InCRDsFolder() {
				explanation.Advice = "Make the resource a post hook, or install the CRD first. For new releases it can go into crds/, but an upgrade would delete one that moves there unless it is marked keep."
			}
		}
		return explanation
	},
}
