package guarantee

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// HasWhatItNeeds is the guarantee that every workload can start and keep running.
var HasWhatItNeeds = Guarantee{
	ID:         "has-what-it-needs",
	BrokenWhen: "A workload lacks an object when it starts, or loses it while it runs",
	check: func(step *facts.Step) []Violation {
		return slices.Concat(
			lackedRights(step),
			cannotStart(step),
			couldNotStart(step),
			mayNotStart(step),
			lostInUse(step),
			unprobedCrashes(step),
			orderedByLuck(step),
			webhooksNotReady(step),
			hooksWithTraffic(step))
	},
}

// cannotStart holds whether or not the engine waited for the workload.
func cannotStart(step *facts.Step) (violations []Violation) {
	blockers := step.Blockers
	if step.Broke() {
		// Where a step stopped half way, what it has yet to create is missing too.
		blockers = nil
		if step.Hung() {
			blockers = awaited(step)
		}
	} else if step.Op == trace.Uninstall {
		return nil
	}
	for _, b := range blockers {
		v := Violation{Object: b.Ref}
		switch {
		case b.Cause == trace.CauseMissing && b.Needs != nil:
			v = lacks(step, b)
		case b.Cause == trace.CauseRefused:
			v.Breach, v.Message = PodRefused, phrase.Blocker(step.Namer, b)+"."
		case b.Cause == trace.CauseCrashing:
			v.Breach, v.Message = Crashes, fmt.Sprintf("a command of %s ends at every start, so it never becomes ready.", b.Ref)
		default:
			continue
		}
		v.Severity, v.Blocker = results.Error, &b
		violations = append(violations, v)
	}
	return violations
}

func lacks(step *facts.Step, b trace.Blocker) Violation {
	user, needed := step.Object(b.Ref), step.Object(*b.Needs)
	v := Violation{Object: needed.Ref, Related: []trace.Ref{user.Ref}}
	wasDeleted := step.DeletedSoFar(needed.Ref)
	switch {
	case b.Key != "" || (step.ExistsAfter(needed.Ref) && !wasDeleted) || (!step.Chart.Has(needed.Ref) && !wasDeleted):
		v.Breach, v.Message = NeverMade, fmt.Sprintf("%s cannot start: %s.", user.Ref, b.Message)
	case wasDeleted && len(user.SharedEvents(needed)) == 0:
		v.Breach, v.Message = DeletedTooEarly, fmt.Sprintf("%s is deleted, and then %s needs it.", needed.Ref, user.Ref)
	default:
		v.Breach, v.Message = MadeTooLate, fmt.Sprintf("%s needs %s, which does not exist yet.", user.Ref, needed.Ref)
	}
	return v
}

// couldNotStart is for CronJobs, whose Pods come only after the check.
func couldNotStart(step *facts.Step) (violations []Violation) {
	if !step.Succeeded() || !step.Op.Deploys() {
		return nil
	}
	for _, workload := range step.Chart.Where(func(o trace.Object) bool { return o.Kind == "CronJob" && step.ExistsAfter(o.Ref) }) {
		for _, needed := range workload.Unsupplied {
			if !step.ExistsAfter(needed) && !step.DeletedSoFar(needed) {
				violations = append(violations, Violation{
					Breach:   NeverMade,
					Severity: results.Warning,
					Object:   needed,
					Related:  []trace.Ref{workload.Ref},
					Message:  fmt.Sprintf("the Pods of %s will not start when their time comes: they need %s, which does not exist.", workload.Ref, needed),
				})
			}
		}
	}
	return violations
}

// mayNotStart is for a new need that only the code of a workload in another release may meet. A mistyped name looks just the same.
func mayNotStart(step *facts.Step) (violations []Violation) {
	if !step.ChangesChart() || step.Op != trace.Upgrade {
		return nil
	}
	for _, needed := range step.Cell.Doubtful {
		for _, user := range step.Chart.Users(needed.Ref) {
			violations = append(violations, Violation{
				Breach:   NeverMade,
				Severity: results.Warning,
				Object:   needed.Ref,
				Related:  []trace.Ref{user.Ref},
				Message: fmt.Sprintf("the change makes %s need %s, which nothing in the repository declares. It cannot start unless %s, which may create such objects, makes one of that name.",
					user.Ref, needed.Ref, needed.Maker),
			})
		}
	}
	return violations
}

// lostInUse finds the workloads that started in time, and then lost what they use.
func lostInUse(step *facts.Step) (violations []Violation) {
	if step.Op == trace.Uninstall {
		return nil
	}
	for _, e := range step.Requests {
		if e.Action != trace.Deleted || !e.ByEngine() {
			continue
		}
		for _, user := range step.Chart.Users(e.Ref) {
			if trace.RunsOnce(user.Kind) || !step.ExistsAfter(user.Ref) || !slices.Contains(step.Object(user.Ref).Uses, e.Ref) {
				continue
			}
			if v, isLost := losesIt(step, user, e); isLost {
				violations = append(violations, v)
			}
		}
	}
	return violations
}

func losesIt(step *facts.Step, user trace.Object, e trace.Event) (Violation, bool) {
	v := Violation{Breach: ReplacedInUse, Severity: results.Error, Object: e.Ref, Related: []trace.Ref{user.Ref}, Event: &e}
	anew := fmt.Sprintf("the %s deletes %s and makes it anew.", step.Label(), e.Ref)
	switch {
	case !step.ExistsAfter(e.Ref):
		v.Breach, v.Message = DeletedTooEarly, fmt.Sprintf("%s is deleted while %s uses it, so no new Pod of that can start.", e.Ref, user.Ref)
		return v, step.Succeeded()
	case !step.ExistedBefore(user.Ref) || user.Hook() != "" || !step.Did(e.Ref, trace.Created):
		return v, false
	case e.Kind == "ServiceAccount":
		v.Message = fmt.Sprintf("%s The tokens of the running Pods of %s stop working.", anew, user.Ref)
		runsOnce := func(other trace.Object) bool { return trace.RunsOnce(other.Kind) }
		// Rights that a Job shares may be meant for the Job alone.
		if len(step.Chart.Bindings(e.Ref)) == 0 || slices.ContainsFunc(step.Chart.Users(e.Ref), runsOnce) {
			v.Severity = results.Warning
			v.Message += " That does harm if they call the API server."
		}
		return v, true
	default:
		v.Severity, v.Message = results.Warning, fmt.Sprintf("%s A Pod of %s that starts meanwhile has to wait for it.", anew, user.Ref)
		return v, e.Kind == "Secret"
	}
}

// unprobedCrashes is for a failing command that the simulated node let pass for ready.
func unprobedCrashes(step *facts.Step) (violations []Violation) {
	for _, object := range step.Chart.Where(func(o trace.Object) bool { return o.Is(trace.CrashesUnprobed) && step.Did(o.Ref, trace.Created) }) {
		violations = append(violations, Violation{
			Breach:   Crashes,
			Severity: results.Warning,
			Object:   object.Ref,
			Message: fmt.Sprintf("a command of %s ends at every start. It has no readiness probe, so it is a race whether an engine "+
				"that waits sees it ready for a moment. Here it was assumed to be ready.", object.Ref),
		})
	}
	return violations
}

// webhooksNotReady reads the probe in which the workloads behind the webhooks never become ready. What is sent there waited for none.
func webhooksNotReady(step *facts.Step) (violations []Violation) {
	if !step.Cell.IsProbe(results.SlowWebhook) {
		return nil
	}
	for _, admission := range step.Cell.Probe.Admissions {
		configured, sent := step.Position(admission.Configuration, trace.Created), step.Position(admission.Object, trace.Created)
		if configured < 0 || sent < configured {
			continue
		}
		v := Violation{Breach: WebhookNotReady, Severity: results.Error, Object: admission.Object}
		v.Related = []trace.Ref{admission.Backend, admission.Configuration}
		v.Message = fmt.Sprintf("the %s sends %s with no wait for %s. The fail-closed webhook of %s must admit it, and refuses it while that workload is not ready.",
			step.Label(), admission.Object, admission.Backend, admission.Configuration)
		started := max(0, step.Position(admission.Backend, trace.Created))
		between := step.Requests[min(started, sent):sent]
		if job := slices.IndexFunc(between, func(e trace.Event) bool { return e.Action == trace.Completed && e.Hook != "" }); job >= 0 {
			v.Severity = results.Warning
			v.Message += fmt.Sprintf(" %s runs in between, and may be that wait.", between[job].Ref)
		} else if step.IsAutomated() {
			v.Severity = results.Warning
			v.Message += " An automated sync is retried, so a later attempt may get through."
		}
		violations = append(violations, v)
	}
	return violations
}
