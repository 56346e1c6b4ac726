package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var retiredAPI = Cause{
	ID:       "retired-api",
	Doc:      "An object has an apiVersion that Kubernetes no longer serves",
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		retired := v.Step.Chart.Where(func(o trace.Object) bool { return o.ServedAs != "" })
		cause := v.Step.Failure.Cause
		explanation := &Explanation{Advice: "Move the object to the apiVersion that has replaced it, or check against an older --kubernetes."}
		switch {
		case len(retired) > 0 && (cause == trace.FailureRetiredAPI || cause == trace.FailureUnknownKind):
			object := retired[max(0, slices.IndexFunc(retired, func(o trace.Object) bool { return o.Ref == v.Object }))]
			explanation.Object = object.Ref
			explanation.Why = fmt.Sprintf("This Kubernetes serves %s as %s, and not in the version that the chart has.", object.Kind, object.ServedAs)
			explanation.Advice = fmt.Sprintf("Write %s with apiVersion: %s, whose fields may differ. Or check against an older --kubernetes.", object.Ref, object.ServedAs)
		case cause == trace.FailureRetiredAPI:
			explanation.Why = "This Kubernetes no longer serves that apiVersion."
			explanation.Remedies = []edit.Remedy{switchOff(v.Objects()...)}
		default:
			return nil
		}
		return explanation
	},
}
