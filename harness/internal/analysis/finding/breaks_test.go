package finding

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestABreaksCauseIsBlindToNamesKindsAndSteps(t *testing.T) {
	breakOf := func(op trace.Op, message, id string) Break {
		return Breaks(&example{objects: []trace.Object{object(id, "pre-install")}, steps: steps{helm: refusing(op, message, id)}}.run().Run)[0]
	}
	one, other := breakOf(trace.Install, exists, "ConfigMap/a"), breakOf(trace.Rollback, `jobs.batch "x-2" already exists`, "Job/x-2")
	if !one.Explained || one.Cause != other.Cause || other.Object != "Job/x-2" {
		t.Errorf("got %+v and %+v", one, other)
	}
	if unknown := breakOf(trace.Install, "the server is tired", "ConfigMap/a"); unknown.Explained || unknown.Cause == one.Cause {
		t.Errorf("got %+v", unknown)
	}
}

func TestABreakIsExplainedByTheChartAsItsOwnReleaseHasIt(t *testing.T) {
	in := func(release int, kind, name string) trace.Ref {
		return trace.Ref{Kind: kind, Namespace: trace.ReleaseName(release), Name: name}
	}
	run := example{steps: steps{argocd: {did(trace.Install, trace.Stuck)}}}.run()
	run.Scenarios[0].Objects = []trace.Object{{Ref: in(0, "Secret", "db")}, {Ref: in(0, "Deployment", "app"), Uses: []trace.Ref{in(0, "Secret", "db")}}}
	cell := &run.Cells[0]
	cell.Release, cell.Namespace = trace.ReleaseName(7), trace.ReleaseName(7)
	cell.Steps[0].Blockers = []trace.Blocker{{Ref: in(7, "Deployment", "app"), Cause: trace.CauseMissing, Needs: new(in(7, "Secret", "db"))}}
	if got := Breaks(&run.Run); len(got) != 1 || got[0].Rule != "used-before-created" {
		t.Errorf("got %+v", got)
	}
}
