package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var droppedFromChart = Cause{
	ID:       "dropped-from-chart",
	Doc:      "The new chart, or the new values, no longer render an object under its name",
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.ChangesChart() || v.Step.Chart.Has(v.Object) || !v.Step.Previous().Has(v.Object) {
			return nil
		}
		explanation := &Explanation{Why: "The new chart no longer renders it.", Page: "object-identity", Group: "dropped " + v.Object.Kind}
		explanation.Advice = "Keep it in the chart under that name, or first release a version that marks it " +
			trace.HelmKeep + ": keep and " + trace.ArgoSyncOption + ": Prune=false. If the deletion is meant, accept this finding."
		if successor, isRenamed := v.Step.Successor(v.Object); isRenamed {
			explanation.Why = fmt.Sprintf("The new chart renders %s in its place, which is another object and starts empty.", successor)
		}
		if v.Breach == guarantee.DeletedTooEarly {
			explanation.Advice = fmt.Sprintf("Keep %s in the chart for as long as %s uses it.", v.Object, v.Related[0])
		}
		return explanation
	},
}
