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
		event(trace.Created, "argocd", "1"), event(trace.Completed, "job-controller", "2"), event(trace.Deleted, "ttl-after-finished-controller", "3"),
	}}
	for engine, want := range map[trace.Column]int{trace.ParseColumn("argocd@2.14.21"): 1, trace.ParseColumn("argocd@3.6.7"): 0} {
		found := Find(&results.Run{Check: &results.Check{}, Columns: []trace.Column{engine}, Cells: []trace.Cell{{Column: engine, Namespace: "default", Steps: []trace.Step{install}}}})
		if len(found) != want || (want == 1 && (found[0].Rule != StepHangs || found[0].Severity != results.Warning || found[0].Ref != job)) {
			t.Errorf("%s: %+v", engine, found)
		}
	}
}

func TestAnAcceptedFindingHidesNoOtherCause(t *testing.T) {
	claim := trace.Ref{Kind: "PersistentVolumeClaim", Namespace: "default", Name: "data"}
	event := func(action trace.Action, actor, uid string) trace.Event {
		return trace.Event{Action: action, Ref: claim, UID: uid, Actor: actor}
	}
	cell := func(engine trace.Column, steps ...trace.Step) trace.Cell {
		return trace.Cell{Column: engine, Namespace: "default", Steps: steps}
	}
	found := Find(&results.Run{
		Check: &results.Check{Accepted: []results.Acceptance{{Rule: UnboundClaim, Reason: "our claims bind at once"}}}, Columns: []trace.Column{trace.ParseColumn("helm@3.22.1"), trace.ParseColumn("argocd@2.14.21")},
		Cells: []trace.Cell{
			cell(trace.ParseColumn("helm@3.22.1"),
				trace.Step{Op: trace.Install, Outcome: trace.Succeeded, Events: []trace.Event{event(trace.Created, "helm", "1")}},
				trace.Step{Op: trace.Upgrade, Outcome: trace.Succeeded, Events: []trace.Event{event(trace.Deleted, "helm", "1"), event(trace.Created, "helm", "2")}}),
			cell(trace.ParseColumn("argocd@2.14.21"), trace.Step{Op: trace.Install, Outcome: trace.Stuck, Events: []trace.Event{event(trace.Created, "argocd", "3")},
				Blockers: []trace.Blocker{{Ref: claim, Cause: trace.CauseNoConsumer}}}),
		},
	})
	if len(found) != 2 || found[0].Accepted == "" || found[1].Rule != StateRecreated || !found[1].Fails(results.Error) {
		t.Errorf("got %+v", found)
	}
}

func TestABlockerWithoutItsOptionalFieldsIsStillAnError(t *testing.T) {
	install := trace.Step{Op: trace.Install, Outcome: trace.Stuck, Blockers: []trace.Blocker{{Cause: trace.CauseMissing}}}
	found := Find(&results.Run{Check: &results.Check{}, Columns: []trace.Column{trace.ParseColumn("argocd@2.14.21")}, Cells: []trace.Cell{{Column: trace.ParseColumn("argocd@2.14.21"), Steps: []trace.Step{install}}}})
	if len(found) != 1 || found[0].Rule != StepHangs {
		t.Errorf("got %+v", found)
	}
}
