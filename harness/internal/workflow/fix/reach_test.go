package fix

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestAFindingThatCouldNotShowIsNoProof(t *testing.T) {
	job := in("Job", "migrate")
	install := func(outcome trace.Outcome, actions ...trace.Action) trace.Step {
		step := trace.Step{Op: trace.Install, Outcome: outcome}
		for _, action := range actions {
			step.Events = append(step.Events, trace.Event{Action: action, Ref: job})
		}
		return step
	}
	for name, c := range map[string]struct {
		step             trace.Step
		probe            string
		brokeStep, holds bool
	}{
		"the step succeeds":                    {step: install(trace.Succeeded), holds: true},
		"it breaks after the Job has ended":    {step: install(trace.Failed, trace.Created, trace.Completed), brokeStep: true, holds: true},
		"it breaks before that":                {step: install(trace.Failed, trace.Created), brokeStep: true},
		"it breaks, where it used to succeed":  {step: install(trace.Failed, trace.Created, trace.Completed)},
		"it is skipped":                        {step: install(trace.Skipped), brokeStep: true},
		"the probe that showed it did not run": {step: install(trace.Succeeded), probe: "c, time passing"},
	} {
		run := &results.Run{Scenarios: []results.Scenario{{Name: "c"}}, Cells: []trace.Cell{{Scenario: "c", Column: helm, Steps: []trace.Step{c.step}}}}
		target := results.Finding{Ref: job, Step: "install", Probe: c.probe, Columns: []trace.Column{helm}}
		if why := unreached(&results.Check{Run: *run}, Fix{Finding: target, brokeStep: c.brokeStep}); (why == "") != c.holds {
			t.Errorf("%s: got %q", name, why)
		}
	}
}
