package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var workloadIsHook = Cause{
	ID:       "workload-is-hook",
	Doc:      "A Deployment, StatefulSet or DaemonSet is a hook",
	Breaches: []guarantee.Breach{guarantee.WorkloadRecreated, guarantee.Left},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Object)
		if hook.Hook() == "" || !trace.RunsPods(hook.Kind) || trace.RunsOnce(hook.Kind) {
			return nil
		}
		return &Explanation{
			Why:      "It is a hook, which is no part of the release: Helm replaces it each time, does not roll it back, and leaves it running after an uninstall.",
			Advice:   makePlain(hook),
			Page:     "hook-recreation",
			Remedies: []edit.Remedy{asPlainObject(hook)},
		}
	},
}
