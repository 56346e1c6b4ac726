package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var equalWeights = Cause{
	ID:       "equal-weights",
	Doc:      "Helm orders hooks of one weight by their names",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.OrderByLuck},
	Explain: func(v guarantee.Violation) *Explanation {
		weight := v.Step.Object(v.Object).Weight() + 1
		return &Explanation{
			Advice:   fmt.Sprintf("Give %s a higher weight than what it needs: %s: \"%d\".", v.Object, trace.HelmWeight, weight),
			Page:     "tie-order",
			Group:    "names",
			Remedies: []edit.Remedy{{Title: "Give the Job a higher weight than what it needs", Edits: []edit.Edit{withWeight(v.Object, weight)}}},
		}
	},
}
