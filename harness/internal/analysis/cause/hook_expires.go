package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var hookExpires = Cause{
	ID:       "hook-expires",
	Doc:      "A hook's TTL removes it before the engine has read its result",
	Breaches: []guarantee.Breach{guarantee.GivesUp, guarantee.Blocked, guarantee.MayHang, guarantee.FailureIgnored},
	Explain: func(v guarantee.Violation) *Explanation {
		job, expired := v.Step.Object(v.Object), v.Step.ExpiredHooks()
		explanation := &Explanation{Page: "vanishing-job", Group: "ttl"}
		explanation.Advice = "Remove ttlSecondsAfterFinished, and let the delete policy " + trace.HookSucceeded + " clean up."
		switch {
		case v.Breach == guarantee.GivesUp && v.Step.Failure.Cause == trace.FailureVanished && len(expired) > 0:
			job = v.Step.Object(expired[0])
			explanation.Object, explanation.Why = job.Ref, fmt.Sprintf("The TTL of %s removed it before its result was read.", job.Ref)
		case isBlockedBy(v, trace.CauseVanished):
			explanation.Message = fmt.Sprintf("%s is deleted before Argo CD has read its result, so it waits on. This is a race, and need not happen on every sync.", job.Ref)
		case isBlockedBy(v, trace.CauseLoop) && job.Is(trace.HasTTL) && !v.Step.RunsHelm() && !v.Step.Did(job.Ref, trace.Crashed) && !isPrefix(job.Ref):
			explanation.Message = fmt.Sprintf("the TTL of %s removes it while Argo CD still needs its result, so it is run again and again.", job.Ref)
		case v.Blocker == nil && slices.Contains(expired, job.Ref):
			explanation.Why = "Its ttlSecondsAfterFinished removes it before the engine looks."
		default:
			return nil
		}
		explanation.Remedies = []edit.Remedy{withoutTTL(job.Ref)}
		return explanation
	},
}
