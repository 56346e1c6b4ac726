package guarantee

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// RunsAsMeant is the guarantee that Jobs run when the chart says, and that their results count.
var RunsAsMeant = Guarantee{
	ID:         "runs-as-meant",
	BrokenWhen: "A hook is skipped or its failure ignored, or what is meant for the install alone runs again",
	check: func(step *facts.Step) []Violation {
		return slices.Concat(ignoredFailures(step), skippedHooks(step), unmeantRuns(step), putBack(step))
	},
}

func ignoredFailures(step *facts.Step) (violations []Violation) {
	if !step.Succeeded() {
		return nil
	}
	for _, e := range step.Requests {
		// A later attempt of the step may have run it again.
		if e.Action == trace.Crashed && !step.Did(e.Ref, trace.Completed) {
			message := fmt.Sprintf("%s fails, and the %s succeeds all the same.", e.Ref, step.Label())
			violations = append(violations, Violation{Breach: FailureIgnored, Severity: results.Error, Object: e.Ref, Event: &e, Message: message})
		}
	}
	for _, job := range step.ExpiredHooks() {
		if step.Column.Quirks().TrustsExpiredHook && !step.Did(job, trace.Crashed) {
			message := fmt.Sprintf("%s is deleted by its TTL as soon as it ends. That is taken for a success, so the %s would go on even if the Job failed.", job, step.Label())
			violations = append(violations, Violation{Breach: FailureIgnored, Severity: results.Warning, Object: job, Message: message})
		}
	}
	return violations
}

// skippedHooks spares Helm's own code, which is what the annotations mean: it skips a hook only if the user tells it to.
func skippedHooks(step *facts.Step) (violations []Violation) {
	if !step.Succeeded() || step.RunsHelm() || step.Op == trace.Wait {
		return nil
	}
	for _, object := range step.Chart.Objects {
		isDue := trace.RunsOnce(object.Kind) && object.FiresOn(step.Op) && object.Annotations[trace.ArgoHook] == "" && !object.Is(trace.InstallOnly)
		if object.Is(trace.UpgradeOnly) {
			isDue = step.Op == trace.Upgrade && (isDue || object.Hook() == "")
		}
		if !isDue || wasCreated(step, object) {
			continue
		}
		v := Violation{Breach: HookSkipped, Severity: results.Warning, Object: object.Ref}
		v.Object.Name = cmp.Or(object.Name, object.GenerateName)
		v.Message = fmt.Sprintf("the %s never creates %s, which the chart means for it.", step.Label(), v.Object)
		if !step.Started() && !step.ChangesChart() {
			// Nothing has changed at all, so there was nothing to miss.
			v.Severity = results.Info
		}
		violations = append(violations, v)
	}
	return violations
}

// wasCreated takes any name that the object's template gives it.
func wasCreated(step *facts.Step, object trace.Object) bool {
	return slices.ContainsFunc(step.Written(), func(ref trace.Ref) bool {
		hasOtherNames := object.Name == "" || object.Is(trace.UnstableName) || object.Is(trace.NamedByRevision)
		return ref == object.Ref || (hasOtherNames && step.Rendered(ref).SamePlace(object))
	})
}

func unmeantRuns(step *facts.Step) (violations []Violation) {
	if !step.Op.Deploys() || step.RunsHelm() {
		return nil
	}
	for _, e := range step.Requests {
		if e.Action != trace.Created || !e.ByEngine() || !trace.RunsOnce(e.Kind) {
			continue
		}
		job := step.Object(e.Ref)
		v := Violation{Breach: RunsAgain, Severity: results.Warning, Object: e.Ref, Event: &e}
		switch {
		case job.Is(trace.InstallOnly) && step.Op != trace.Install:
			v.Message = fmt.Sprintf("%s runs again in the %s, although the chart renders it for a first install only.", e.Ref, step.Label())
		case job.IsHelmHook() && !job.FiresOn(step.Op) && job.Annotations[trace.ArgoHook] == "" && step.Succeeded():
			v.Message = fmt.Sprintf("the %s hook %s also runs in the %s.", job.Annotations[trace.HelmHook], e.Ref, step.Label())
		case runsTwice(step, job):
			v.Message = fmt.Sprintf("the %s hook %s runs twice in the %s, before the workloads and after them.", job.Annotations[trace.HelmHook], e.Ref, step.Label())
		default:
			continue
		}
		violations = append(violations, v)
	}
	return violations
}

// runsTwice is true for a hook that succeeded twice in the step, although the chart gives it only one of the step's two events.
func runsTwice(step *facts.Step, job trace.Object) bool {
	successes := slices.DeleteFunc(slices.Clone(step.EventsOf(job.Ref)), func(e trace.Event) bool { return e.Action != trace.Completed })
	isMeant := job.Has(trace.HelmHook, "pre-"+string(step.Op)) && job.Has(trace.HelmHook, "post-"+string(step.Op))
	hasBothPhases := strings.Contains(job.Annotations[trace.HelmHook], "pre-") && strings.Contains(job.Annotations[trace.HelmHook], "post-")
	return len(successes) > 1 && hasBothPhases && !isMeant && job.Annotations[trace.ArgoHook] == "" && step.Succeeded()
}

// putBack finds the plain objects that automation makes once more, although the chart has not changed.
func putBack(step *facts.Step) (violations []Violation) {
	if step.Op != trace.Wait {
		return nil
	}
	for _, e := range step.Requests {
		if e.Action == trace.Created && e.ByEngine() && e.Hook == "" {
			violations = append(violations, Violation{
				Breach:   PutBack,
				Severity: errorIf(trace.RunsOnce(e.Kind) || trace.HoldsData(e.Kind)),
				Object:   step.Rendered(e.Ref).Ref,
				Related:  []trace.Ref{e.Ref},
				Event:    &e,
				Message:  fmt.Sprintf("automation creates the plain %s again and again, although the chart has not changed.", step.Rendered(e.Ref).Ref),
			})
		}
	}
	return violations
}
