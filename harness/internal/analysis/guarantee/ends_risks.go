package guarantee

import (
	"fmt"
	"maps"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file has the ways in which a step that did end might not: another time, for another installer, or the next time.

func racesWithTTL(step *facts.Step) (violations []Violation) {
	if !step.Column.Quirks().MayMissExpiredHook || step.Broke() {
		return nil
	}
	for _, job := range step.ExpiredHooks() {
		violations = append(violations, Violation{
			Breach:   MayHang,
			Severity: results.Warning,
			Object:   job,
			Message:  fmt.Sprintf("%s is deleted by its TTL during the sync. This time its result was read first; when it is not, the sync never ends.", job),
		})
	}
	return violations
}

// racesWithOperator is for an uninstall that succeeded: either the engine did not wait, or it won the race.
func racesWithOperator(step *facts.Step) (violations []Violation) {
	if step.Op != trace.Uninstall || !step.Succeeded() {
		return nil
	}
	for _, resource := range step.Chart.Objects {
		for _, entry := range step.Assumptions(resource.Ref) {
			for _, operator := range step.Chart.Where(func(o trace.Object) bool { return step.Namer.Object(o) == entry.FinalizedBy }) {
				bothGo := step.Did(resource.Ref, trace.Deleted) && step.Did(operator.Ref, trace.Deleted)
				byChance := !step.RunsHelm() && resource.Wave() <= operator.Wave()
				if bothGo && (byChance || step.ExistsAfter(resource.Ref)) {
					violations = append(violations, outlives(resource.Ref, operator.Ref))
				}
			}
		}
	}
	return violations
}

func outlives(resource, operator trace.Ref) Violation {
	return Violation{
		Breach:   OutlivesOperator,
		Severity: results.Error,
		Object:   resource,
		Related:  []trace.Ref{operator},
		Message: fmt.Sprintf("the uninstall deletes %s without waiting for %s to be gone. Only that operator takes the resource's finalizer off, "+
			"so the resource outlives it and is never removed. Where the two are deleted side by side, their order is chance.", operator, resource),
	}
}

func bindingsFirst(step *facts.Step) (violations []Violation) {
	present := maps.Clone(step.Before)
	for _, e := range step.Events {
		present.Apply(step.Namer.Event(e), e)
		if e.Action != trace.Created || !strings.HasSuffix(e.Kind, "RoleBinding") {
			continue
		}
		roles := step.Object(e.Ref).Uses
		if len(roles) > 0 && len(present[step.Namer.ID(roles[0], "")]) == 0 && step.Did(roles[0], trace.Created) {
			violations = append(violations, Violation{
				Breach:   BindingFirst,
				Severity: results.Warning,
				Object:   e.Ref,
				Related:  roles[:1],
				Message:  fmt.Sprintf("%s is created before %s, which works only for an installer who may bind any role. For a namespace's admin it fails.", e.Ref, roles[0]),
			})
		}
	}
	return violations
}

func hooksInTheWay(step *facts.Step) (violations []Violation) {
	for _, hook := range leftovers(step) {
		// Helm's default policy holds only where there is none at all.
		stays := hook.Tokens(trace.HelmPolicy) != nil && !hook.Has(trace.HelmPolicy, trace.BeforeHookCreation)
		if isLeftHook(hook) && step.RunsHelm() && hook.GenerateName == "" && stays {
			violations = append(violations, Violation{
				Breach:   BlocksNextInstall,
				Severity: results.Warning,
				Object:   hook.Ref,
				Message: fmt.Sprintf("%s is still there after the uninstall. Its delete policy lacks %s, so it is in the way of the next install.",
					hook.Ref, trace.BeforeHookCreation),
			})
		}
	}
	return violations
}
