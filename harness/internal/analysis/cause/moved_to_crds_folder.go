package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var movedToCRDsFolder = Cause{
	ID:       "moved-to-crds-folder",
	Doc:      "A CRD has moved from the templates into crds/, so Helm takes it for removed",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.Removed},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		if v.Step.Op != trace.Upgrade || !object.InCRDsFolder() || object.Earlier == nil || object.Earlier.InCRDsFolder() {
			return nil
		}
		return &Explanation{
			Why:    "It has moved from the templates into crds/, which is no part of a release, so Helm takes it for removed.",
			Advice: "First release a version that still has it in the templates and marks it " + trace.HelmKeep + ": keep. Or annotate the live CRD so before you upgrade.",
			Page:   "crd-timing",
			Group:  "moved",
		}
	},
}
