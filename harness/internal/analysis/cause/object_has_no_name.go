package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var objectHasNoName = Cause{
	ID:       "object-has-no-name",
	Doc:      "An object has only a generateName, and the engine needs a name",
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureNoName {
			return nil
		}

		var nameless []string
		for _, object := range v.Step.Chart.Where(func(o trace.Object) bool { return o.Name == "" && o.GenerateName != "" }) {
			nameless = append(nameless, object.Kind+"/"+object.GenerateName)
		}
		if len(nameless) == 0 {
			return nil
		}
		return &Explanation{
			Message: fmt.Sprintf("the %s needs the name of each object, and the chart gives only a generateName to %s.", v.Step.Label(), phrase.List(nameless)),
			Advice:  "Set metadata.name. A hook with the delete policy " + trace.BeforeHookCreation + " is still made anew each time.",
			Page:    "object-identity",
		}
	},
}
