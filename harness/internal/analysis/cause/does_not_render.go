package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var doesNotRender = Cause{
	ID:       "does-not-render",
	Doc:      "The engine's Helm does not render the chart",
	Breaches: []guarantee.Breach{guarantee.GivesUp},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Failure.Cause != trace.FailureRendering {
			return nil
		}

		explanation := &Explanation{
			Message: fmt.Sprintf("the chart does not render for the %s: %s", v.Step.Label(), phrase.Shorten(phrase.Line(v.Step.Message), 600)),
			Advice:  "Use only what this version of Helm has, or change the values as the message asks.",
		}
		if !v.Step.RunsHelm() {
			explanation.Advice = "Argo CD renders with the Helm that it ships and with no cluster, so `lookup` finds nothing. " +
				"Use only what that Helm has, and take from the values what the chart looks up."
		}
		return explanation
	},
}
