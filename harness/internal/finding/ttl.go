package finding

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

const dropTTL = "Remove ttlSecondsAfterFinished, and let the delete policy " + trace.HookSucceeded + " clean up."

// luckyTTL reports the same race where the engine happened to win it.
func (a *analysis) luckyTTL(s *subject, in step) (reports []report) {
	for _, e := range in.requests {
		if racy := s.column.Line().Plain().String() == "argocd@2"; racy && e.Hook != "" && e.Action == trace.Deleted && e.Actor == "ttl-after-finished-controller" && in.did(e.Ref, trace.Created) {
			reports = append(reports, report{rule: StepHangs, severity: results.Warning, ref: e.Ref, kind: "vanishing-job", fix: dropTTL,
				message: fmt.Sprintf("%s is deleted by its TTL during the sync. This time Argo CD read its result first; when it does not, the sync never ends.", e.Ref)})
		}
	}
	return reports
}
