package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var keyWrittenTwice = Cause{
	ID:       "key-written-twice",
	Doc:      "A mapping has one key twice, which Helm lets pass and a post-renderer does not",
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureRepeatedKey {
			return nil
		}

		for _, object := range v.Step.Chart.Where(func(o trace.Object) bool { return len(o.RepeatedKeys) > 0 }) {
			return &Explanation{
				Object: object.Ref,
				Message: fmt.Sprintf("%s has the key %s twice in one mapping. Helm by itself takes the last, but a post-renderer, which Flux always runs, refuses the whole release.",
					object.Ref, phrase.List(object.RepeatedKeys)),
				Advice: "Render each key once. Look for a helper or a map of values that repeats one which the template writes.",
			}
		}
		return nil
	},
}
