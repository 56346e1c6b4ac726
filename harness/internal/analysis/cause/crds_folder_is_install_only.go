package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var crdsFolderIsInstallOnly = Cause{
	ID:       "crds-folder-is-install-only",
	Doc:      "Helm applies crds/ only on install",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.GivesUp, guarantee.Stale},
	Explain: func(v guarantee.Violation) *Explanation {
		const why = "Helm applies crds/ only on install, and never in an upgrade."
		const advice = "Apply the new chart's crds/ yourself before the upgrade, with `kubectl apply --server-side`. A HelmRelease does that with upgrade.crds: CreateReplace."
		if v.Breach == guarantee.Stale && v.Step.Rendered(v.Object).InCRDsFolder() {
			explanation := &Explanation{Why: why + " The API server drops or refuses the fields that the old schema lacks.", Advice: advice, Page: "crd-timing", Group: "crds"}
			for _, job := range v.Step.Chart.Where(func(o trace.Object) bool { return o.Is(trace.MayWriteCRDs) && v.Step.Did(o.Ref, trace.Completed) }) {
				explanation.Why = fmt.Sprintf("%s But %s may apply them itself, since its role lets it.", why, job.Ref)
				explanation.Advice = "If that Job does, accept this finding. If not: " + advice
			}
			return explanation
		}
		if v.Breach == guarantee.Stale || v.Step.Op != trace.Upgrade || v.Step.Failure.Cause != trace.FailureUnknownKind {
			return nil
		}
		for _, crd := range v.Step.Chart.Where(trace.Object.InCRDsFolder) {
			isNew := crd.Is(trace.Introduced) || len(crd.Changes) > 0
			if isNew && (crd.Defines == v.Object.Kind || v.Object == v.Step.Cell.Whole) {
				return &Explanation{Why: fmt.Sprintf("%s is new or changed in crds/. %s", crd.Ref, why), Advice: advice, Page: "crd-timing"}
			}
		}
		return nil
	},
}
