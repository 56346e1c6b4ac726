package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var notTheReleasesOwn = Cause{
	ID:       "not-the-releases-own",
	Doc:      "Helm does not take over an object that is there without its labels, such as a former hook",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureOwnership {
			return nil
		}

		explanation := &Explanation{Page: "object-identity", Why: "Helm takes over only what has its ownership label and annotations."}
		explanation.Advice = "Give the live object the label and the annotations that the message names, or upgrade once with --take-ownership."
		switch earlier := v.Step.Rendered(v.Object).Earlier; {
		case earlier != nil && earlier.InCRDsFolder():
			explanation.Why = "The installed release had it in crds/, and the new chart has it in its templates. " + explanation.Why
		case v.Step.Cell.IsEverHook(v.Object):
			explanation.Why = "It was a hook, and is now a plain object. " + explanation.Why
		}
		return explanation
	},
}
