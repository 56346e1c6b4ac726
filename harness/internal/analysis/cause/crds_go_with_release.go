package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crdsGoWithRelease = Cause{
	ID:       "crds-go-with-release",
	Doc:      "CRDs that are plain objects or hooks are deleted by an uninstall",
	Breaches: []guarantee.Breach{guarantee.DataDeleted},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Op != trace.Uninstall || v.Object.Kind != "CustomResourceDefinition" {
			return nil
		}
		explanation := &Explanation{Page: "leftovers", Group: "crds", Remedies: []edit.Remedy{markKeep(v.Step.Object(v.Object))}}
		explanation.Advice = "Mark the CRDs " + trace.HelmKeep + ": keep, if their resources must outlive the release."
		return explanation
	},
}
