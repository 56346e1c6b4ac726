package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var generatedEachTime = Cause{
	ID:       "generated-each-time",
	Doc:      "A template makes a random value, a certificate or a time anew in each rendering",
	Breaches: []guarantee.Breach{guarantee.IdentityChanged, guarantee.IdentityRecreated, guarantee.Churns},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		if !object.Is(trace.Generated) {
			return nil
		}
		explanation := &Explanation{Why: "The template makes a new one in each rendering.", Page: "empty-lookup", Group: "generated", Remedies: keepGenerated(v)}
		if v.Breach == guarantee.Churns {
			explanation.Why = "The template makes that anew in each rendering, from a random value or the clock."
			return explanation
		}
		explanation.Advice = "Take the value from the chart's values or from an existing Secret. Under Helm and Flux, `lookup` can keep the live one."
		if v.Breach == guarantee.IdentityRecreated && object.Hook() != "" {
			explanation.Why += " It is a hook, which is deleted and made anew whenever it runs, and under Argo CD that is in every sync."
			explanation.Page = recreationPage(object)
		}
		return explanation
	},
}
