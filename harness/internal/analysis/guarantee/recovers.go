package guarantee

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Recovers is the guarantee that one failure costs no more than another attempt.
var Recovers = Guarantee{
	ID:         "recovers",
	BrokenWhen: "After one failure, the tool's usual retry does not reach the state of a run with no failure",
	check: func(step *facts.Step) []Violation {
		clean := step.Undisturbed()
		switch {
		case clean == nil:
			return remediated(step)
		case step.Fault != nil:
			return afterFault(step, clean)
		case len(step.Earlier) > 0:
			return afterOwnFailure(step, clean)
		default:
			return nil
		}
	},
}

// remediated finds what a tool deleted on its own way back from a failure. What was there before the step is a matter of KeepsData.
func remediated(step *facts.Step) (violations []Violation) {
	if !step.Broke() || !step.Op.Deploys() {
		return nil
	}
	for _, e := range step.Requests {
		object := step.Object(e.Ref)
		mayHoldData := (isStore(e.Kind) && !step.Chart.IsScratch(object)) || object.Is(trace.Operated)
		if e.Action != trace.Deleted || !e.ByEngine() || step.ExistedBefore(e.Ref) || step.TakesForHook(object) || !mayHoldData {
			continue
		}
		violations = append(violations, Violation{
			Breach:   RemediationDeletes,
			Severity: results.Warning,
			Object:   e.Ref,
			Event:    &e,
			Message:  fmt.Sprintf("the remediation of the failed %s deletes %s, at each attempt. Whatever it holds or stands for by then may go with it.", step.Label(), e.Ref),
		})
	}
	return violations
}

// afterOwnFailure tells only what the failure itself, in the run that was asked for, has not shown.
func afterOwnFailure(step, asked *facts.Step) []Violation {
	known := failures(asked)
	anew := slices.DeleteFunc(retryFailures(step), func(v Violation) bool {
		return v.Breach == GivesUp || slices.ContainsFunc(known, func(old Violation) bool { return old.Breach == v.Breach && old.Object == v.Object })
	})
	violations := asWarnings(slices.Concat(anew, brokenUndo(step)))
	return premised(append(violations, lostOnTheWay(step, asked)...), "the "+step.Label()+" has failed", step)
}

func afterFault(step, clean *facts.Step) []Violation {
	violations := slices.Concat(brokenUndo(step), lostOnTheWay(step, clean), retryFailures(step))
	if step.Succeeded() {
		violations = slices.Concat(violations, hooksNeverRun(step, clean), differences(step, clean))
	}
	if step.Fault.Kind == trace.FailOnce {
		// That the hook may fail is a guess. Every tool starts a failed step from its first hook.
		violations = asWarnings(violations)
	} else {
		violations = slices.Concat(violations, repeatedJobs(step, clean), undoneByHand(step))
	}
	return premised(violations, step.Fault.String()+" in the "+step.Label(), step)
}

// retryFailures are those of the last attempt. A tool that applies a hook over the one that failed reads the old result, and leaves no event.
func retryFailures(step *facts.Step) []Violation {
	if len(brokenUndo(step)) > 0 && step.Broke() {
		// The last attempt never had a chance.
		return nil
	}
	last := step.LastAttempt()
	violations := failures(last)
	if len(violations) != 1 || violations[0].Breach != GivesUp {
		return violations
	}
	for _, e := range step.Requests {
		hasFailedBefore := e.Action == trace.Crashed && e.Hook != "" && e.Attempt == 0 && len(step.Earlier) > 0
		if hasFailedBefore && step.Object(e.Ref).StaysAfterFailure() && !step.Did(e.Ref, trace.Deleted) && !last.Did(e.Ref, trace.Created) {
			violations[0].Breach, violations[0].Object, violations[0].Message = HookInTheWay, e.Ref, stillThere(e.Ref)
		}
	}
	return violations
}

func asWarnings(violations []Violation) []Violation {
	for i := range violations {
		violations[i].Severity = results.Warning
	}
	return violations
}

// premised says of each violation what came before it: the failure, and what was then done.
func premised(violations []Violation, failure string, step *facts.Step) []Violation {
	retry := ""
	for _, attempt := range step.Earlier {
		if attempt.Undo != "" {
			retry += ", a user runs the " + string(attempt.Undo)
		}
	}
	if len(step.Earlier) > 0 {
		retry += ", and it is tried again"
	}
	for i, v := range violations {
		violations[i].Premise = failure
		if v.Breach != UndoBreaks && v.Breach != UndoneByHand {
			violations[i].Premise += retry
		}
	}
	return violations
}

func brokenUndo(step *facts.Step) (violations []Violation) {
	for index, attempt := range step.Earlier {
		if attempt.Undo == "" || !attempt.Outcome.Broke() {
			continue
		}
		v := Violation{Breach: UndoBreaks, Severity: results.Error, Object: step.Cell.Whole}
		v.Message = fmt.Sprintf("the %s fails too: %s.", attempt.Undo, phrase.Shorten(phrase.Line(attempt.Message), 400))
		for _, e := range step.Requests {
			if e.Attempt == index && (e.Action == trace.Crashed || e.Action == trace.Rejected) {
				v.Object = e.Ref
			}
		}
		violations = append(violations, v)
	}
	return violations
}

// undoneByHand is the tool's way with every chart, so it is said once.
func undoneByHand(step *facts.Step) []Violation {
	if step.Fault.Kind != trace.Crash || !slices.ContainsFunc(step.Earlier, func(attempt trace.Attempt) bool { return attempt.Undo != "" }) {
		return nil
	}
	const message = "the release is left pending, as any chart's would be, and no upgrade is taken until a user has cleared that."
	return []Violation{{Breach: UndoneByHand, Severity: results.Info, Object: step.Cell.Whole, Message: message}}
}

// lostOnTheWay finds what held data before the step, and is deleted only since the step was disturbed.
func lostOnTheWay(step, clean *facts.Step) (violations []Violation) {
	for _, v := range lostData(step) {
		if !clean.Did(v.Object, trace.Deleted) {
			v.Breach = LostAfterFailure
			violations = append(violations, v)
		}
	}
	return violations
}

// isRenamedByRetry is true for an object whose name holds the revision or a random part, so that two runs cannot be compared by it.
func isRenamedByRetry(object trace.Object) bool {
	return object.Is(trace.NamedByRevision) || object.Is(trace.UnstableName)
}

// jobsOf lists the event in which each Job or Pod of an engine's first succeeded.
func jobsOf(step *facts.Step) (ends []trace.Event) {
	for _, e := range step.Requests {
		isKnown := slices.ContainsFunc(ends, func(end trace.Event) bool { return step.Namer.Event(end) == step.Namer.Event(e) })
		hasOwnName := !isRenamedByRetry(step.Rendered(e.Ref))
		if e.Action == trace.Completed && !step.Cell.MadeByController(e) && !isKnown && hasOwnName {
			ends = append(ends, e)
		}
	}
	return ends
}

func hooksNeverRun(step, clean *facts.Step) (violations []Violation) {
	for _, end := range jobsOf(clean) {
		id := clean.Namer.Event(end)
		// One that was started and then removed may have done its work.
		isUnknown := step.Count(id, trace.Created) > step.Count(id, trace.Crashed)
		if end.Hook != "" && step.Count(id, trace.Completed) == 0 && !isUnknown {
			message := fmt.Sprintf("the %s succeeds although the hook %s has never succeeded.", step.Label(), id)
			violations = append(violations, Violation{Breach: SkippedAfterFailure, Severity: results.Error, Object: end.Ref, Message: message})
		}
	}
	return violations
}

func repeatedJobs(step, clean *facts.Step) (violations []Violation) {
	for _, end := range jobsOf(clean) {
		id := clean.Namer.Event(end)
		if runs := step.Count(id, trace.Completed); runs > clean.Count(id, trace.Completed) {
			message := fmt.Sprintf("%s runs to its end %d times.", id, runs)
			violations = append(violations, Violation{Breach: RepeatedAfterFailure, Severity: results.Warning, Object: end.Ref, Message: message})
		}
	}
	return violations
}

// differences compares what the engine has left in the cluster. Jobs are judged by their runs.
func differences(step, clean *facts.Step) (violations []Violation) {
	for _, object := range step.Cell.Any.Objects {
		if object.Name == "" || isRenamedByRetry(object) {
			continue
		}
		v := Violation{Breach: DiffersAfterFailure, Severity: results.Warning, Object: object.Ref}
		isThere, shouldBe := step.ExistsAfter(object.Ref), clean.ExistsAfter(object.Ref)
		isStale := isThere && step.Survives(object.Ref) && len(step.Changed(object.Ref)) == 0 && len(clean.Changed(object.Ref)) > 0
		switch {
		case isThere && !shouldBe && step.TakesForHook(object) && !clean.Did(object.Ref, trace.Created):
			// It is a hook of the rollback or the uninstall that cleared the way.
			continue
		case isThere && !shouldBe:
			v.Message = fmt.Sprintf("the %s succeeds and leaves %s behind, which it otherwise removes.", step.Label(), object.Ref)
		case trace.RunsOnce(object.Kind):
			continue
		case shouldBe && !isThere:
			v.Severity = errorIf(!step.TakesForHook(object) || !step.Chart.ServesOnlyHooks(object))
			v.Message = fmt.Sprintf("the %s succeeds without %s.", step.Label(), object.Ref)
		case isStale:
			v.Severity = results.Error
			v.Message = fmt.Sprintf("the %s succeeds and leaves %s as it was, although it otherwise changes it.", step.Label(), object.Ref)
		default:
			continue
		}
		violations = append(violations, v)
	}
	return violations
}
