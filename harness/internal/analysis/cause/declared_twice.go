package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var declaredTwice = Cause{
	ID:       "declared-twice",
	Doc:      "The chart renders two objects of one kind and name",
	Breaches: []guarantee.Breach{guarantee.Refused, guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		explanation := &Explanation{Advice: "Declare it once, or give each of the two a name of its own.", Page: "object-identity"}
		switch {
		case v.Event == nil && v.Step.Failure.Cause == trace.FailureDuplicate:
			explanation.Why = "Two objects of the chart have one kind and name, and Flux's post-renderer takes hooks and plain objects together."
		case v.Event != nil && v.Event.Refusal.Reason == trace.ReasonAlreadyExists && v.Step.Did(v.Object, trace.Created):
			explanation.Message = fmt.Sprintf("the %s creates %s twice, and the second time it is there already.", v.Step.Label(), v.Object)
		default:
			return nil
		}
		return explanation
	},
}
