package finding

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// A real run cannot be made to win this race.
func TestATTLRaceThatArgoCD2WonIsAWarning(t *testing.T) {
	job := trace.Ref{Kind: "Job", Namespace: "default", Name: "migrate"}
	event := func(action trace.Action, actor, revision string) trace.Event {
		return trace.Event{Action: action, Ref: job, UID: "1", Actor: actor, Hook: "pre-install", ResourceVersion: revision}
	}
	install := trace.Step{Op: trace.Install, Outcome: trace.Succeeded, Events: []trace.Event{
		event(trace.Created, trace.ArgoCD, "1"), event(trace.Completed, "job-controller", "2"), event(trace.Deleted, "ttl-after-finished-controller", "3"),
	}}
	for engine, want := range map[string]int{"argocd@2.14.21": 1, "argocd@3.6.7": 0} {
		found := Find(&results.Run{Check: &results.Check{}, Engines: []string{engine}, Cells: []trace.Cell{{Engine: engine, Namespace: "default", Steps: []trace.Step{install}}}})
		if len(found) != want || (want == 1 && (found[0].Rule != StepHangs || found[0].Severity != results.Warning || found[0].Ref != job)) {
			t.Errorf("%s: %+v", engine, found)
		}
	}
}
