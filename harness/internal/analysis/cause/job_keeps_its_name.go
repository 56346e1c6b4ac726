package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var jobKeepsItsName = Cause{
	ID:       "job-keeps-its-name",
	Doc:      "A plain Job cannot be changed, and the next release renders it otherwise under the same name",
	Breaches: []guarantee.Breach{guarantee.Immutable},
	Explain: func(v guarantee.Violation) *Explanation {
		job := v.Step.Rendered(v.Object)
		if !trace.RunsOnce(job.Kind) {
			return nil
		}
		explanation := &Explanation{
			Why: "A Job's Pod template is fixed once the Job exists. " + whyItChanged(v),
			Advice: "If it is safe to run in every release, make it a hook, or put a hash of the chart's version and values into its name. " +
				"If it must run only once, make it an install hook.",
			Group: job.Kind,
			Remedies: []edit.Remedy{
				{Title: "Give the Job a new name in each release", Edits: []edit.Edit{{Op: edit.OpRenameEachRelease, Object: job.Ref}}},
				{Title: "Let Argo CD replace the Job in each sync", Edits: []edit.Edit{addToken(job, trace.ArgoSyncOption, "Force=true,Replace=true")}},
			},
		}
		if job.Is(trace.NamedByRevision) && !v.Step.RunsHelm() {
			explanation.Page = "frozen-release"
			explanation.Why = "Its name depends on .Release.Revision or .Release.IsUpgrade, so Helm's upgrade makes a new one. " +
				"Argo CD renders every sync as a first install, in which the revision is 1, so the name stays."
		}
		return explanation
	},
}
