package guarantee

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// weigh settles what a violation counts for where it rests on a guess, or was found by a probe that asks one question only.
func weigh(v Violation) (_ Violation, counts bool) {
	cell := v.Step.Cell
	switch {
	case v.Guarantee == Recovers.ID:
		return v, true
	case cell.IsProbe(results.ProposedAssumption):
		v = onGuess(v)
		return v, v.Guess != nil
	case cell.IsProbe(results.SlowWebhook):
		return v, v.Breach == WebhookNotReady
	case cell.IsProbe(results.TimePassing), cell.IsProbe(results.RaisedVersion):
		// Their install is the one that was asked for.
		return unlessHookMakesWay(v), v.Step.Index > 0
	case cell.IsProbe(results.HookMakesWay):
		// Any other error is there whichever way the guess goes: if it is wrong, the step fails.
		return onGuess(v), true
	default:
		return unlessHookMakesWay(v), true
	}
}

// onGuess makes a warning of a violation that follows from an assumption which the probe made up.
func onGuess(v Violation) Violation {
	for _, entry := range v.Step.Assumptions(v.Object) {
		because := v.Step.Cell.Probe.Reasons[entry.Object]
		if because != "" && followsFrom(v, entry) {
			v.Severity, v.Guess = results.Warning, &Guess{Assumption: entry, Because: because}
		}
	}
	return v
}

func followsFrom(v Violation, entry spec.Assumption) bool {
	switch v.Breach {
	case WaitsForHook:
		return entry.ReadyAfter != ""
	case OutlivesOperator:
		return entry.FinalizedBy != ""
	case Refused:
		return entry.WrittenBy != ""
	case Drifts:
		return entry.WrittenBy != "" || entry.DeletedBy != ""
	case RunsAgain:
		return entry.DeletedBy != ""
	default:
		return false
	}
}

// unlessHookMakesWay makes a warning of a change that the API server refuses, if a hook that ran before may have deleted the object.
func unlessHookMakesWay(v Violation) Violation {
	isAssumed := slices.ContainsFunc(v.Step.Assumptions(v.Object), func(entry spec.Assumption) bool { return entry.DeletedBy != "" })
	if v.Breach != Immutable || v.Event == nil || !v.Step.Cell.Simulated || isAssumed || trace.HoldsData(v.Object.Kind) {
		return v
	}
	if job, found := lastPossibleDeleter(v.Step, v.Object); found {
		entry := spec.Assumption{Object: v.Step.Namer.ID(v.Object, ""), DeletedBy: v.Step.Namer.ID(job, "")}
		v.Severity, v.Guess = results.Warning, &Guess{Assumption: entry, Because: "its role lets it", Prevents: true}
	}
	return v
}

// lastPossibleDeleter looks for a Job that may delete the object, and that succeeded between the object's creation and its refusal.
func lastPossibleDeleter(refusing *facts.Step, ref trace.Ref) (job trace.Ref, found bool) {
	isThere := false
	for _, step := range refusing.Cell.Steps[:refusing.Index+1] {
		for _, e := range step.Requests {
			if e.Ref == ref && e.Action == trace.Rejected && step == refusing {
				return job, found
			}
			isThere = isThere || (e.Ref == ref && e.Action == trace.Created)
			if isThere && e.Action == trace.Completed && slices.Contains(step.Chart.Get(e.Ref).MayDelete, ref) {
				job, found = e.Ref, true
			}
		}
	}
	return job, found
}
