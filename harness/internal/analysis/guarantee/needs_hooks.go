package guarantee

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// lackedRights looks at each hook Job as it ends. Its Pod may only have been assumed to succeed, so a right
// that the chart meant it to have, and that was not there, is a fault whatever its outcome.
func lackedRights(step *facts.Step) (violations []Violation) {
	present := maps.Clone(step.Before)
	exists := func(ref trace.Ref) bool { return !step.Chart.Has(ref) || len(present[step.Namer.ID(ref, "")]) > 0 }
	for _, e := range step.Events {
		present.Apply(step.Namer.Event(e), e)
		if (e.Action != trace.Completed && e.Action != trace.Crashed) || e.Hook == "" {
			continue
		}
		job := step.Object(e.Ref)
		var lacking []trace.Object
		hasOther := false
		for _, binding := range step.Chart.Bindings(job.Account()) {
			switch {
			case !exists(binding.Ref):
				lacking = append(lacking, binding)
			case !exists(binding.Uses[0]):
				lacking = append(lacking, step.Chart.Get(binding.Uses[0]))
			default:
				hasOther = true
			}
		}
		for _, missing := range lacking {
			// A binding of another event may be meant for another user of the account.
			isMeant := len(job.SharedEvents(missing)) > 0 && (!step.RunsHelm() || step.Did(missing.Ref, trace.Created) || e.Action == trace.Crashed)
			if !isMeant && hasOther {
				continue
			}
			violations = append(violations, Violation{
				Breach:   LacksRight,
				Severity: errorIf(isMeant),
				Object:   missing.Ref,
				Related:  append([]trace.Ref{job.Ref}, missing.Uses...),
				Message:  fmt.Sprintf("%s runs without %s, so its account lacks that right.", job.Ref, missing.Ref),
			})
		}
	}
	return violations
}

// orderedByLuck finds Jobs that started after what they need only because their names sort later.
func orderedByLuck(step *facts.Step) (violations []Violation) {
	if !step.RunsHelm() || !step.Succeeded() {
		return nil
	}
	for _, job := range startedHooks(step) {
		needs := slices.Clone(job.Uses)
		for _, binding := range step.Chart.Bindings(job.Account()) {
			needs = append(needs, binding.Ref, binding.Uses[0])
		}
		first := slices.IndexFunc(needs, func(ref trace.Ref) bool {
			needed := step.Object(ref)
			// A name that the Job's own starts with sorts first whatever the release is called.
			byLuck := ref.Name < job.Name && !strings.HasPrefix(job.Name, ref.Name)
			return step.Did(ref, trace.Created) && len(job.SharedEvents(needed)) > 0 && needed.Weight() == job.Weight() && byLuck
		})
		if first >= 0 {
			violations = append(violations, Violation{
				Breach:   OrderByLuck,
				Severity: results.Warning,
				Object:   job.Ref,
				Related:  []trace.Ref{needs[first]},
				Message: fmt.Sprintf("%s comes after %s only because its name sorts later: they have the same weight. A new name can break the %s.",
					job.Ref, needs[first], step.Label()),
			})
		}
	}
	return violations
}

func hooksWithTraffic(step *facts.Step) (violations []Violation) {
	for _, job := range startedHooks(step) {
		services := slices.DeleteFunc(slices.Clone(job.SelectedBy), func(service trace.Ref) bool {
			created := step.Position(service, trace.Created)
			return !step.ExistedBefore(service) && (created < 0 || created > step.Position(job.Ref, trace.Created))
		})
		if len(services) > 0 {
			violations = append(violations, Violation{
				Breach:   HookGetsTraffic,
				Severity: results.Warning,
				Object:   job.Ref,
				Related:  services,
				Message: fmt.Sprintf("the Pod of the hook %s has the labels that %s selects. While it runs it gets a share of the traffic, which fails unless it serves too.",
					job.Ref, phrase.Refs(services)),
			})
		}
	}
	return violations
}

// startedHooks lists the hook Jobs and Pods that the step created.
func startedHooks(step *facts.Step) (jobs []trace.Object) {
	for _, e := range step.Requests {
		if e.Action == trace.Created && trace.RunsOnce(e.Kind) && e.Hook != "" {
			jobs = append(jobs, step.Object(e.Ref))
		}
	}
	return jobs
}
