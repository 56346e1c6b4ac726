package cause

import "github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"

var trackedByLabel = Cause{
	ID:       "tracked-by-label",
	Doc:      "Argo CD 2 takes a StatefulSet's claims for its own, by their label",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		if !v.Step.Column.Quirks().TracksByLabel || !v.Event.ByEngine() || !v.Step.Cell.MadeByController(*v.Event) {
			return nil
		}
		return &Explanation{
			Why: "A controller made that claim, and the chart does not render it. Argo CD 2 takes every object with the label app.kubernetes.io/instance " +
				"for its own, and a StatefulSet copies its selector's labels to its claims.",
			Advice: "Set application.resourceTrackingMethod: annotation in argocd-cm, which is the default of Argo CD 3, and accept this finding. " +
				"Neither a selector nor a claim template can be changed in an existing release.",
			Page:  "leftovers",
			Group: "claims",
		}
	},
}
