package probe

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// upTo repeats the steps that were asked for, as far as one that may be tried twice. The fault may be nil.
func (p planner) upTo(index int, fault *trace.Fault, name string, kind results.ProbeKind, about string) Probe {
	steps := slices.Clone(p.Steps[:index+1])
	steps[index].Fault, steps[index].Attempts = fault, 2
	probe := p.newProbe(name, kind, about, steps...)
	probe.Columns = nil
	return probe
}

// retries goes on after a step that broke, where that could show more: Helm's rollback, or a hook that is now in the way.
func (p planner) retries() []Probe {
	const about = "The same steps, and after the one that broke what a user does next: Helm's rollback or uninstall, and another attempt."
	var probes []Probe
	for index, step := range p.Steps {
		probe := p.upTo(index, nil, "the "+step.Label()+" again", results.Retried, about)
		for _, cell := range p.cells {
			broke := cell.Steps[index]
			if cell.Trouble() != "" || !broke.Broke() || !step.Op.Deploys() || (index == 0 && p.startsOlder()) {
				continue
			}
			hasWritten := slices.ContainsFunc(broke.Events, func(e trace.Event) bool { return e.ByEngine() && e.Action != trace.Rejected })
			rollsBack := index > 0 && hasWritten && slices.Contains(trace.ToolNamed(cell.Under(broke).Tool).Steps, trace.Rollback) && trace.ToolNamed(cell.Under(broke).Tool).RunsHelm
			_, leavesHook := p.firstHookInTheWay(broke, trace.Crashed)
			if rollsBack || leavesHook {
				probe.Columns = append(probe.Columns, cell.Column)
			}
		}
		probes = append(probes, probe)
	}
	return probes
}

// hookFailsOnce is for a chart with a hook that a failure would leave in the cluster, and that nothing then clears away.
func (p planner) hookFailsOnce() []Probe {
	const about = "A hook fails once and the step is tried again, since a hook's delete policy lacks " + trace.BeforeHookCreation + "."
	for index, step := range p.Steps {
		if !step.Op.Deploys() || !step.RendersLike(p.Newest()) {
			continue
		}
		var probe Probe
		for _, cell := range p.cells {
			job, found := p.firstHookInTheWay(cell.Steps[index], trace.Completed)
			if !found || !reaches(cell, index) {
				continue
			}
			fault := &trace.Fault{Kind: trace.FailOnce, At: string(p.Namer().ID(job, "")) + " is created"}
			if probe.Scenario == nil {
				probe = p.upTo(index, fault, "a hook fails once", results.HookFailsOnce, about)
			}
			if probe.Steps[index].Fault.At == fault.At {
				probe.Columns = append(probe.Columns, cell.Column)
			}
		}
		if probe.Scenario != nil {
			return []Probe{probe}
		}
	}
	return nil
}

// reaches is true for a cell whose steps succeeded as far as that one.
func reaches(cell trace.Cell, index int) bool {
	return cell.Trouble() == "" && !slices.ContainsFunc(cell.Steps[:index+1], func(step trace.Step) bool { return step.Outcome != trace.Succeeded })
}

// firstHookInTheWay returns the first hook Job that ended in that way while a hook was there that no later attempt would delete first.
func (p planner) firstHookInTheWay(step trace.Step, ending trace.Action) (job trace.Ref, found bool) {
	isAtRisk := p.repeats(results.HookFailsOnce)
	for _, e := range step.Events {
		if e.Hook == "" || e.GenerateName != "" {
			continue
		}
		for _, d := range p.Documents {
			isAtRisk = isAtRisk || (d.Ref == e.Ref && e.Action == trace.Created && d.StaysAfterFailure())
		}
		if isAtRisk && e.Action == ending {
			return e.Ref, true
		}
	}
	return trace.Ref{}, false
}
