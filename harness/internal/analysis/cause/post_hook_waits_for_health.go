package cause

import (
	"fmt"
	"strconv"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var postHookWaitsForHealth = Cause{
	ID:       "post-hook-waits-for-health",
	Doc:      "An engine that waits for the workloads starts the post hooks only once they are ready",
	Breaches: []guarantee.Breach{guarantee.WaitsForHook},
	Explain: func(v guarantee.Violation) *Explanation {
		job := v.Step.Rendered(v.Related[0])
		withTheRest := map[string]string{
			trace.ArgoHook:   "Sync",
			trace.ArgoPolicy: "BeforeHookCreation",
			trace.ArgoWave:   strconv.Itoa(v.Step.Object(v.Object).Wave()),
		}
		rename := edit.Edit{Op: edit.OpRenameEachRelease, Object: job.Ref}
		return &Explanation{
			Advice: fmt.Sprintf("Start %s together with the workload: make it a plain Job with a new name in each release. For Argo CD alone, %s: Sync is enough.",
				job.Ref, trace.ArgoHook),
			Page:  "health-gate",
			Group: job.String(),
			Remedies: []edit.Remedy{
				{Title: "Let Argo CD run " + job.String() + " together with the workloads", Edits: withItsHooks(v.Step.Chart, job, withTheRest)},
				{Title: "Make " + job.String() + " a plain Job with a new name in each release", Edits: append(withItsHooks(v.Step.Chart, job, noHook()), rename)},
			},
		}
	},
}

// withItsHooks gives the annotations to the Job, and to the hooks that it needs.
func withItsHooks(chart *facts.Chart, job trace.Object, annotations map[string]string) []edit.Edit {
	var edits []edit.Edit
	for _, needed := range chart.NeedsOf(job) {
		if needed.IsHelmHook() && !needed.Has(trace.HelmHook, "pre-install") {
			edits = append(edits, edit.Annotate(needed.Ref, annotations))
		}
	}
	return append(edits, edit.Annotate(job.Ref, annotations))
}
