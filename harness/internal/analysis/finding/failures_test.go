package finding

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// attempts makes one step of several, of which the last gives the outcome. One of another operation than the last is an undo.
func attempts(all ...trace.Step) trace.Step {
	last := all[len(all)-1]
	joined := trace.Step{Op: last.Op, Outcome: last.Outcome}
	for i, attempt := range all {
		for _, e := range attempt.Events {
			e.Attempt = i
			joined.Events = append(joined.Events, e)
		}
		joined.Earlier = append(joined.Earlier, trace.Attempt{Outcome: attempt.Outcome})
		if attempt.Op != last.Op {
			joined.Earlier[i].Undo = attempt.Op
		}
	}
	joined.Earlier = joined.Earlier[:len(all)-1]
	return joined
}

func after(kind trace.FaultKind, all ...trace.Step) trace.Step {
	step := attempts(all...)
	step.Fault = &trace.Injection{Fault: trace.Fault{Kind: kind, At: "Job/x is created", When: trace.BeforeWrite}, Fired: true}
	return step
}

var (
	injected     = &results.Probe{Kind: results.InjectedFailure}
	hookAndMap   = []trace.Object{object("Job/x", "pre-install"), object("ConfigMap/c", "")}
	wholeRun     = ok(trace.Install, "created Job/x", "succeeded Job/x", "deleted Job/x", "created ConfigMap/c")
	selfDeleting = trace.Object{Ref: ref("Job/x"), Annotations: map[string]string{trace.HelmHook: "pre-install", trace.HelmPolicy: trace.HookSucceeded}}
	hookFails    = did(trace.Install, trace.Failed, "created Job/x", "failed Job/x")
	withClaim    = ok(trace.Install, "created "+claim)
)

var failureExamples = []example{
	{name: "the retry does what is left", probe: injected, objects: hookAndMap,
		asked: steps{argocd: {wholeRun}}, steps: steps{argocd: {after(trace.Refuse, did(trace.Install, trace.Failed), wholeRun)}}},
	{name: "a crash skips a hook", probe: injected, objects: hookAndMap, says: "If the engine is killed before Job/x is created in the install, then under Flux",
		asked: steps{flux: {wholeRun}}, steps: steps{flux: {after(trace.Crash, ok(trace.Install, "created ConfigMap/c"))}},
		want: []string{"error skipped-after-failure Job/x"}},
	{name: "a hook that was started may have run", probe: injected, objects: hookAndMap,
		asked: steps{flux: {wholeRun}}, steps: steps{flux: {after(trace.Crash, ok(trace.Install, "created Job/x", "deleted Job/x", "created ConfigMap/c"))}}},
	{name: "a crash repeats a hook, and leaves the release pending", probe: injected, objects: hookAndMap, asked: steps{helm: {wholeRun}},
		steps: steps{helm: {after(trace.Crash, did(trace.Install, trace.Failed, "created Job/x", "succeeded Job/x", "deleted Job/x"), ok(trace.Uninstall), wholeRun)}},
		want:  []string{"warning repeated-after-failure Job/x", "info no-way-back Chart/asked"}},
	{name: "an object is missing after a failure", probe: injected, objects: hookAndMap, asked: steps{helm: {wholeRun}},
		steps: steps{helm: {after(trace.Drop, ok(trace.Install, "created Job/x", "succeeded Job/x"))}},
		want:  []string{"error differs-after-failure ConfigMap/c", "warning differs-after-failure Job/x"}},
	{name: "the next attempt reads the old failure", probe: &results.Probe{Kind: results.HookFailsOnce}, objects: []trace.Object{selfDeleting}, asked: steps{argocd: {wholeRun}},
		steps: steps{argocd: {after(trace.FailOnce, hookFails, did(trace.Install, trace.Failed))}},
		want:  []string{"warning hook-already-exists Job/x"}},
	{name: "the next attempt fails as the first did", probe: &results.Probe{Kind: results.Retried}, objects: hookAndMap, asked: steps{helm: {hookFails}},
		steps: steps{helm: {attempts(hookFails, ok(trace.Uninstall, "deleted Job/x"), hookFails)}}},
	{name: "the rollback deletes a claim, and fails", probe: &results.Probe{Kind: results.Retried}, objects: slices.Concat(hookAndMap, []trace.Object{object(claim, "")}),
		asked: steps{helm: {withClaim, did(trace.Upgrade, trace.Failed)}},
		steps: steps{helm: {withClaim, attempts(did(trace.Upgrade, trace.Failed), did(trace.Rollback, trace.Failed, "deleted "+claim, "created Job/x", "failed Job/x"), did(trace.Upgrade, trace.Failed))}},
		want:  []string{"error state-deleted " + claim, "warning no-way-back Job/x"}},
	{name: "remediation deletes a new claim", objects: []trace.Object{object(claim, ""), object("Job/x", "post-install")},
		steps: steps{flux: {did(trace.Install, trace.Failed, "created "+claim, "created Job/x", "failed Job/x", "deleted "+claim)}},
		want:  []string{"error step-fails Job/x", "warning remediation-deletes " + claim}},
}
