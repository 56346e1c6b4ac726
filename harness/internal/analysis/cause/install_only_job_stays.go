package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var installOnlyJobStays = Cause{
	ID:       "install-only-job-stays",
	Doc:      "Argo CD renders a Job for the first install in every sync, since .Release.IsInstall is always true",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Immutable, guarantee.RunsAgain},
	Explain: func(v guarantee.Violation) *Explanation {
		job := v.Step.Rendered(v.Object)
		if !trace.RunsOnce(job.Kind) || !job.Is(trace.InstallOnly) {
			return nil
		}
		return &Explanation{
			Why:    "The chart renders it only if .Release.IsInstall is true, and under Argo CD that is so in every sync.",
			Advice: "Let a value decide whether it is rendered, and turn that off after the first sync. Do not rename or replace the Job: it would run again over live data.",
			Page:   "frozen-release",
		}
	},
}
