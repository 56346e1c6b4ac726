package finding

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func (a *analysis) explainBlocker(s *subject, in step, b trace.Blocker) report {
	r := report{rule: StepHangs, severity: results.Error, ref: b.Ref, message: phrase.Blocker(in.Namer, b) + "." + in.ending(), fix: "Remove what blocks it."}
	switch b.Cause {
	case trace.CauseMissing:
		if b.Needs != nil {
			return a.explainMissing(s, in, b)
		}
	case trace.CauseNoConsumer:
		r.rule, r.kind = UnboundClaim, "health-gate"
		r.message = fmt.Sprintf("the %s waits for %s to be bound, which waits for its first Pod, and no Pod is created until then.%s", in.Label(), b.Ref, in.ending())
		r.fix = "Make the claim a plain object in the same wave as a workload that mounts it, and drop it if none does."
	case trace.CauseFinalizer:
		if r.fix = "Remove the finalizer from the template, or keep its controller running until the object is gone."; b.Needs != nil {
			r.rule, r.kind, r.fix = StateRecreated, "hook-recreation", makePlain(a.object(s, b.Ref))
			r.message = fmt.Sprintf("%s is deleted to be made anew while %s uses it. Its data goes when that Pod does.%s", b.Ref, *b.Needs, in.ending())
		}
	case trace.CauseVanished:
		r.kind, r.fix = "vanishing-job", dropTTL
		r.message = fmt.Sprintf("%s is deleted before Argo CD has read its result, so it waits on.%s This is a race, and need not happen on every sync.", b.Ref, in.ending())
	case trace.CauseLoop:
		r.kind, r.fix = "delete-hooks", "Make the delete hook succeed: "+trace.ToolNamed(s.column.Tool).Title+" repeats a failed one for ever."
	case trace.CauseFailed, trace.CauseIdle:
		r.ref, r.kind = trace.Ref{Kind: "Chart", Name: a.chart}, "vanishing-job"
		r.message += " " + phrase.Shorten(phrase.Line(in.Message), 300)
		if r.fix = "If a hook Job has ttlSecondsAfterFinished, remove it."; b.Cause == trace.CauseFailed {
			r.kind, r.fix = "delete-hooks", "Keep delete hooks to namespaced objects that have no other event."
		}
	case trace.CauseRefused:
		r.fix = "Change the Pod template as the API server's message asks."
	}
	return r
}

// blocked reports workloads that a step left unable to start, although the engine called it a success.
func (a *analysis) blocked(s *subject, in step) (reports []report) {
	for _, b := range in.Blockers {
		if in.Outcome == trace.Succeeded && in.Op != trace.Uninstall && (b.Cause == trace.CauseMissing || b.Cause == trace.CauseRefused) {
			r := a.explainBlocker(s, in, b)
			if r.rule == MissingDependency || r.rule == StepHangs {
				r.severity = results.Warning
			}
			reports = append(reports, r)
		}
	}
	return reports
}

// isSideEffect is true for a blocker that another one of the step accounts for.
func isSideEffect(blocker trace.Blocker, all []trace.Blocker) bool {
	return slices.ContainsFunc(all, func(other trace.Blocker) bool {
		switch blocker.Cause {
		case trace.CauseNoConsumer:
			// A claim has no Pod where a Pod is blocked.
			return other.Cause == trace.CauseMissing
		case trace.CauseLoop:
			// Every hook of an event is made anew for the sake of the one Job that fails.
			return trace.RunsOnce(other.Kind) && !trace.RunsOnce(blocker.Kind)
		default:
			return false
		}
	})
}
