package cause

import (
	"strconv"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var operatorGoesWithResource = Cause{
	ID:       "operator-goes-with-resource",
	Doc:      "An uninstall deletes an operator and its resources together",
	Breaches: []guarantee.Breach{guarantee.OutlivesOperator},
	Explain: func(v guarantee.Violation) *Explanation {
		resource, operator := v.Step.Object(v.Object), v.Step.Object(v.Related[0])
		firstToGo := edit.Annotate(resource.Ref, map[string]string{trace.ArgoWave: strconv.Itoa(operator.Wave() + 1)})
		return &Explanation{
			Advice: "Delete the resource before the operator: in a pre-delete hook for Helm, and by a later sync wave for Argo CD. Or put it into a release of its own.",
			Page:   "leftovers",
			Group:  operator.String(),
			Remedies: []edit.Remedy{
				{Title: "Put the resource into a later wave, which Argo CD deletes first", Edits: []edit.Edit{firstToGo}},
				{
					Title: "Keep the resource at an uninstall",
					Edits: []edit.Edit{addToken(resource, trace.HelmKeep, "keep"), addToken(resource, trace.ArgoSyncOption, "Delete=false")},
					Cost:  "an uninstall no longer removes it, so its user has to beforehand",
				},
			},
		}
	},
}
