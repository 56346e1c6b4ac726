package guarantee

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Settles is the guarantee that the cluster ends up as the chart says, and stays so.
var Settles = Guarantee{
	ID:         "settles",
	BrokenWhen: "After the last step the cluster differs from the chart, or a commit that changes nothing changes something",
	check: func(step *facts.Step) []Violation {
		if !step.Succeeded() {
			return nil
		}
		return slices.Concat(removals(step), exclusions(step), staleObjects(step), drift(step), churn(step), orphans(step), leftBehind(step))
	},
}

// removals finds the objects that a deployment removed, although its chart renders them as a first install.
func removals(step *facts.Step) (violations []Violation) {
	if !step.Op.Deploys() {
		return nil
	}
	for _, e := range step.Requests {
		if e.Action != trace.Deleted || !e.ByEngine() || step.ExistsAfter(e.Ref) || !step.Wants(step.Namer.Event(e)) {
			continue
		}
		object := step.Rendered(e.Ref)
		_, isReplaced := step.Successor(e.Ref)
		v := Violation{Breach: Removed, Severity: results.Error, Object: e.Ref, Event: &e}
		v.Message = fmt.Sprintf("%s is gone after the %s, although the chart still has it.", e.Ref, step.Label())
		isHook := slices.ContainsFunc(step.Cell.Any.Objects, func(o trace.Object) bool { return o.Ref == e.Ref && step.TakesForHook(o) })
		isLeftOut := step.RunsHelm() && !isHook && (object.Is(trace.InstallOnly) || object.Is(trace.LooksUp))
		user, isUsed := step.Chart.LastingUser(e.Ref)
		if isLeftOut {
			v.Breach, v.Severity = RenderedOnce, errorIf(isUsed || trace.HoldsData(e.Kind))
			v.Message = fmt.Sprintf("the %s deletes %s, which the install had made.", step.Label(), e.Ref)
		}
		if isUsed {
			v.Message += fmt.Sprintf(" No new Pod of %s can start without it.", user)
		}
		isDone := isLeftOut && (trace.RunsOnce(e.Kind) || step.Chart.ServesOnlyTheInstall(object))
		if !isReplaced && !isDone {
			violations = append(violations, v)
		}
	}
	return violations
}

// exclusions finds the objects that an engine's own settings keep it from applying, while it calls the step a success.
func exclusions(step *facts.Step) (violations []Violation) {
	for _, ref := range step.Excluded {
		// The engine names no namespace.
		for _, object := range step.Chart.Where(func(o trace.Object) bool { return o.Kind == ref.Kind && o.Name == ref.Name }) {
			ref = object.Ref
		}
		if !step.Chart.Get(ref).IsTest() {
			message := fmt.Sprintf("%s is never created, and the %s succeeds without it: a stock install excludes that kind.", ref, step.Label())
			violations = append(violations, Violation{Breach: Excluded, Severity: results.Error, Object: ref, Message: message})
		}
	}
	return violations
}

// staleObjects finds what the new chart adds or changes outside its templates and hooks of the upgrade, and the upgrade did not write.
func staleObjects(step *facts.Step) (violations []Violation) {
	if step.Op != trace.Upgrade || !step.ChangesChart() || !step.RunsHelm() {
		return nil
	}
	for _, object := range step.Chart.Objects {
		isInstallsOnly := object.InCRDsFolder() || (object.FiresOn(trace.Install) && !object.FiresOn(trace.Upgrade) && !step.Chart.ServesOnlyHooks(object))
		if !isInstallsOnly || trace.RunsOnce(object.Kind) || len(step.EventsOf(object.Ref)) > 0 {
			continue
		}
		v := Violation{Breach: Stale, Severity: results.Warning, Object: object.Ref}
		v.Fields = facts.ChangesInSubstance(object)
		switch {
		case object.Is(trace.Introduced) && !step.ExistsAfter(object.Ref) && step.Wants(step.Namer.Object(object)):
			v.Message = fmt.Sprintf("the upgrade succeeds without creating %s, which the new chart adds.", object.Ref)
		case len(v.Fields) > 0 && step.ExistsAfter(object.Ref):
			v.Message = fmt.Sprintf("the upgrade leaves %s as it was, although the new chart changes its %s.", object.Ref, v.Fields[0])
			v.Fields = nil
		default:
			continue
		}
		violations = append(violations, v)
	}
	return violations
}

func drift(step *facts.Step) (violations []Violation) {
	for _, ref := range step.OutOfSync {
		object := step.Rendered(ref)
		if step.Op == trace.Wait && step.Did(ref, trace.Created) {
			continue
		}
		v := Violation{Breach: Drifts, Severity: results.Warning, Object: object.Ref}
		what := fmt.Sprintf("%s in the cluster is not what the chart renders", object.Ref)
		for _, told := range step.Drift {
			if told.Ref == ref && len(told.Fields) > 0 {
				v.Fields = told.Fields[:min(len(told.Fields), mostFields)]
				what = fmt.Sprintf("%s of %s is not what the chart renders", phrase.List(v.Fields), object.Ref)
			}
		}
		if !step.ExistsAfter(ref) {
			what = fmt.Sprintf("%s is not there", object.Ref)
		}
		v.Message = fmt.Sprintf("the Application is OutOfSync right after the %s, since %s.", step.Label(), what)
		if step.Op == trace.Wait {
			v.Message = fmt.Sprintf("the Application is OutOfSync once time has passed, since %s.", what)
		} else if object.Is(trace.HasTTL) && !step.ExistsAfter(ref) && step.IsAutomated() {
			// Automation will put it back.
			v.Severity = results.Error
		}
		violations = append(violations, v)
	}
	return violations
}

// churn finds what an upgrade changes although nothing was changed for it.
func churn(step *facts.Step) (violations []Violation) {
	if (step.Op != trace.Upgrade && step.Op != trace.Adopt) || step.ChangesChart() {
		return nil
	}
	var followers []trace.Ref
	for _, ref := range step.Written() {
		if (ref.Kind == "Secret" || ref.Kind == "ConfigMap") && len(step.Changed(ref)) > 0 {
			followers = union(followers, step.FollowersOf(ref))
		}
	}
	for _, ref := range step.Written() {
		object := step.Object(ref)
		_, isUsed := step.Chart.LastingUser(ref)
		v := Violation{Breach: Churns, Severity: results.Warning, Object: ref, Fields: step.Changed(ref)}
		switch {
		case runsOn(object) && step.ExistedBefore(ref) && step.Did(ref, trace.Deleted) && step.TakesForHook(object):
			v.Breach, v.Fields = WorkloadRecreated, nil
			v.Message = fmt.Sprintf("every upgrade deletes %s and makes it anew, so all its Pods stop at once, with no rolling update.", ref)
		case len(v.Fields) == 0 || slices.Contains(followers, ref) || (object.Hook() != "" && !isUsed):
			continue
		default:
			v.Message = fmt.Sprintf("the %s gives %s a new %s, although neither the chart nor the values changed.", step.Label(), ref, phrase.List(v.Fields))
			if ref.Kind == "Secret" || ref.Kind == "ConfigMap" {
				v.Related = step.FollowersOf(ref)
			}
		}
		violations = append(violations, v)
	}
	return violations
}

// runsOn is true for a workload whose Pods do not end by themselves, hook or not.
func runsOn(object trace.Object) bool {
	return trace.RunsPods(object.Kind) && !trace.RunsOnce(object.Kind) && object.Kind != "CronJob"
}
