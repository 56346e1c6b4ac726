package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crdDeletedFirst = Cause{
	ID:       "crd-deleted-first",
	Doc:      "A CRD is deleted before a hook of its kind is created",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		isCRDsDeletion := func(e trace.Event) bool { return e.Kind == "CustomResourceDefinition" && e.Action == trace.Deleted }
		// The server's answer for a kind that it no longer serves has no status.
		if v.Event.Refusal.Reason != "" || len(v.Event.Refusal.Fields) > 0 || !slices.ContainsFunc(v.Step.Requests, isCRDsDeletion) {
			return nil
		}
		return &Explanation{
			Message: fmt.Sprintf("the %s deletes a CRD, and then cannot create a %s.", v.Step.Label(), v.Object.Kind),
			Advice:  "Keep the CRD for as long as a hook of its kind has to run: put it into crds/, or annotate it " + trace.HelmKeep + ": keep.",
			Page:    "crd-timing",
		}
	},
}
