package guarantee

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Ends is the guarantee that every step succeeds.
var Ends = Guarantee{
	ID:         "ends",
	BrokenWhen: "A step fails or hangs",
	check: func(step *facts.Step) []Violation {
		return slices.Concat(failures(step), racesWithTTL(step), racesWithOperator(step), bindingsFirst(step), hooksInTheWay(step))
	},
}

// failures gives a broken step at least one error.
func failures(step *facts.Step) []Violation {
	if !step.Broke() {
		return nil
	}
	var violations []Violation
	if step.Hung() {
		for _, blocker := range awaited(step) {
			violations = append(violations, blocked(step, blocker))
		}
	}
	if len(violations) == 0 {
		violations = failedEvents(step)
	}
	if len(violations) == 0 {
		violations = []Violation{givesUp(step)}
	}
	for i := range violations {
		violations[i].Severity, violations[i].BreaksStep = results.Error, true
	}
	return violations
}

// awaited returns the blockers that the engine was waiting for, without those that another one accounts for.
func awaited(step *facts.Step) []trace.Blocker {
	blockers := slices.DeleteFunc(slices.Clone(step.Blockers), func(b trace.Blocker) bool { return b.Incidental || isSideEffect(b, step.Blockers) })
	if !step.RunsHelm() {
		return blockers
	}
	// Helm does not say what it waits for. While a hook is blocked it waits for nothing else, and it never waits for a paused Deployment.
	isHook := func(b trace.Blocker) bool { return step.TakesForHook(step.Object(b.Ref)) }
	hasHook := slices.ContainsFunc(blockers, isHook)
	return slices.DeleteFunc(blockers, func(b trace.Blocker) bool {
		return (hasHook && !isHook(b)) || (b.Cause == trace.CauseSuspended && b.Kind == "Deployment")
	})
}

// isSideEffect is true for a blocker that another one of the step accounts for.
func isSideEffect(blocker trace.Blocker, all []trace.Blocker) bool {
	return slices.ContainsFunc(all, func(other trace.Blocker) bool {
		switch blocker.Cause {
		case trace.CauseNoConsumer:
			// A claim has no Pod where a Pod is blocked.
			return other.Cause == trace.CauseMissing
		case trace.CauseAwaitsJob:
			return blocker.Needs != nil && other.Ref == *blocker.Needs
		case trace.CauseLoop:
			// Every hook of an event is made anew for the sake of the one Job that fails.
			return trace.RunsOnce(other.Kind) && !trace.RunsOnce(blocker.Kind)
		default:
			return false
		}
	})
}

func blocked(step *facts.Step, b trace.Blocker) Violation {
	v := Violation{Breach: Blocked, Object: b.Ref, Blocker: &b, Message: phrase.Blocker(step.Namer, b) + "."}
	switch {
	case b.Cause == trace.CauseAwaitsJob && b.Needs != nil:
		v.Breach, v.Related = WaitsForHook, []trace.Ref{*b.Needs}
		v.Message = fmt.Sprintf("%s is not ready until %s has succeeded, and the %s does not start that Job until %[1]s is ready.", b.Ref, *b.Needs, step.Label())
	case b.Cause == trace.CauseOperatorGone && b.Needs != nil:
		return outlives(b.Ref, *b.Needs)
	case b.Cause == trace.CauseNoConsumer:
		v.Breach = ClaimUnbound
		v.Message = fmt.Sprintf("the %s waits for %s to be bound, which waits for its first Pod, and no Pod is created until then.", step.Label(), b.Ref)
	case b.Cause == trace.CauseSuspended:
		v.Breach = Suspended
		v.Message = fmt.Sprintf("%s is suspended or paused, so it makes no Pod, and the %s waits for it.", b.Ref, step.Label())
	case b.Cause == trace.CauseFailed || b.Cause == trace.CauseIdle:
		v.Object = step.Cell.Whole
		v.Message += " " + phrase.Shorten(phrase.Line(step.Message), 300)
	}
	return v
}

func failedEvents(step *facts.Step) []Violation {
	var violations, plainJobs []Violation
	for _, e := range step.Requests {
		stands := !step.ExistsAfter(e.Ref) || slices.Contains(step.Failure.Refused, e.Ref)
		crash := Violation{Breach: JobFails, Object: e.Ref, Event: &e, Message: fmt.Sprintf("%s fails.", e.Ref)}
		switch {
		case e.Action == trace.Rejected && e.ByEngine() && stands:
			violations = append(violations, refused(step, e))
		case e.Action == trace.Crashed && e.Hook != "":
			violations = append(violations, crash)
		case e.Action == trace.Crashed:
			plainJobs = append(plainJobs, crash)
		}
	}
	// Not every engine waits for a plain Job, so its failure broke the step only if nothing else did.
	if len(violations) == 0 {
		return plainJobs
	}
	return violations
}

// givesUp is for a failure that left no event: the engine stopped before it wrote.
func givesUp(step *facts.Step) Violation {
	v := Violation{Breach: GivesUp, Object: step.Cell.Whole}
	v.Message = fmt.Sprintf("the %s fails: %s.", step.Label(), strings.TrimSuffix(phrase.Shorten(phrase.Line(step.Message), 600), "."))
	if named := step.Failure.Object; named != nil {
		v.Object = *named
		v.Related = slices.DeleteFunc(slices.Clone(step.Failure.Named), func(ref trace.Ref) bool { return ref == *named })
	}
	if len(v.Related) > 0 {
		v.Message += " It also names " + phrase.Refs(v.Related) + "."
	}
	if step.Failure.Cause == trace.FailureImmutable {
		v.Breach = Immutable
	}
	return v
}
