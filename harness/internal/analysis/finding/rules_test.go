package finding

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const claim = "PersistentVolumeClaim/data"

var (
	hookJob    = object("Job/x", "pre-install", "Secret/db")
	deployment = object("Deployment/app", "", "Secret/db")
	rights     = []trace.Object{
		object("Job/x", "pre-install", "ServiceAccount/z"),
		object("Role/z", "pre-install"),
		binding("RoleBinding/z", "pre-install", "Role/z", "ServiceAccount/z"),
	}
)

func lacksSecret(events ...string) []trace.Step {
	return []trace.Step{blockedBy(did(trace.Install, trace.Stuck, events...), "Job/x", trace.CauseMissing, "Secret/db")}
}

func expiring(result string) []trace.Step {
	return []trace.Step{ok(trace.Install, "created Job/x", result+" Job/x", "expired Job/x")}
}

var examples = []example{
	{name: "a sound chart", objects: []trace.Object{deployment, object("Secret/db", "")}, steps: steps{
		helm:   {ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Uninstall, "deleted Deployment/app", "deleted Secret/db")},
		argocd: {ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Uninstall, "deleted Deployment/app", "deleted Secret/db")},
	}},
	{name: "a Job fails", steps: steps{helm: {did(trace.Install, trace.Failed, "created Job/x", "failed Job/x")}}, want: []string{"error step-fails Job/x"}},
	{name: "a failure with no event", steps: steps{helm: {did(trace.Install, trace.Failed)}}, want: []string{"error step-fails Chart/app"}},
	{name: "a finalizer", steps: steps{argocd: {blockedBy(did(trace.Uninstall, trace.Stuck), "Secret/db", trace.CauseFinalizer, "")}},
		want: []string{"error step-hangs Secret/db"}},
	{name: "a failing delete hook and its account repeat", want: []string{"error step-hangs Job/x"}, steps: steps{
		flux: {blockedBy(blockedBy(did(trace.Uninstall, trace.Stuck), "ServiceAccount/z", trace.CauseLoop, ""), "Job/x", trace.CauseLoop, "")}}},
	{name: "Argo CD 2 wins the race with a TTL", objects: rights[:1], steps: steps{argocd: expiring("succeeded")}, want: []string{"warning step-hangs Job/x"}},
	{name: "Argo CD 3 and Helm have no such race", objects: rights[:1], steps: steps{"argocd@3.6.7": expiring("succeeded"), helm: expiring("succeeded")}},
	{name: "Flux reads no result", objects: rights[:1], steps: steps{flux: expiring("succeeded")}, want: []string{"warning failure-ignored Job/x"}},
	{name: "Flux misses a failure", objects: rights[:1], steps: steps{flux: expiring("failed")}, want: []string{"error failure-ignored Job/x"}},
	{name: "nothing makes the Secret", objects: []trace.Object{hookJob}, steps: steps{helm: lacksSecret("created Job/x")},
		want: []string{"error missing-dependency Secret/db"}},
	{name: "the Secret comes later", objects: []trace.Object{hookJob, object("Secret/db", "")}, steps: steps{helm: lacksSecret("created Job/x")},
		want: []string{"error used-before-created Secret/db"}},
	{name: "the Secret has gone", objects: []trace.Object{hookJob, object("Secret/db", "pre-upgrade")},
		steps: steps{argocd: lacksSecret("created Secret/db", "deleted Secret/db", "created Job/x")}, want: []string{"error deleted-before-use Secret/db"}},
	{name: "a running workload loses its Secret", objects: []trace.Object{deployment, object("Secret/db", "pre-install")},
		steps: steps{argocd: {ok(trace.Install, "created Secret/db", "created Deployment/app", "deleted Secret/db")}}, want: []string{"error deleted-before-use Secret/db"}},
	{name: "a workload cannot start after a success", objects: []trace.Object{deployment},
		steps: steps{helm: {blockedBy(ok(trace.Install, "created Deployment/app"), "Deployment/app", trace.CauseMissing, "Secret/db")}},
		want:  []string{"error missing-dependency Secret/db"}},
	{name: "a claim waits for its Pod", steps: steps{argocd: {blockedBy(did(trace.Install, trace.Stuck), claim, trace.CauseNoConsumer, "")}},
		want: []string{"error unbound-claim " + claim}},
	{name: "the last hook is in the way", objects: rights[:1], want: []string{"error hook-already-exists Job/x"}, steps: steps{
		helm: {with(did(trace.Upgrade, trace.Failed, "rejected Job/x"), func(s *trace.Step) { s.Events[0].Message = `jobs.batch "x" already exists` })}}},
	{name: "a CRD hook outlasts its delete policy", says: "never deletes a CRD", objects: []trace.Object{{Ref: ref("CustomResourceDefinition/c"),
		Annotations: map[string]string{trace.HelmHook: "pre-install", trace.HelmPolicy: trace.BeforeHookCreation}}},
		steps: steps{helm: refusing(trace.Install, `"c" already exists`, "CustomResourceDefinition/c")}, want: []string{"error step-fails CustomResourceDefinition/c"}},
	{name: "an object has no name to delete it by", objects: []trace.Object{{Ref: ref("Job/"), GenerateName: "step-"}}, says: "only a generateName to Job/step-",
		want: []string{"error step-fails Chart/app"}, steps: steps{
			helm: {with(did(trace.Install, trace.Failed), func(s *trace.Step) { s.Message = "failed pre-install: resource name may not be empty" })}}},
	{name: "Argo CD creates a role twice", objects: rights[1:2], says: "With Replace=true", want: []string{"error step-fails Role/z"}, steps: steps{
		argocd: {with(did(trace.Install, trace.Failed, "rejected Role/z"), func(s *trace.Step) { s.Events[0].Message = `roles "z" already exists` })}}},
	{name: "a Job ends before its binding", objects: rights,
		steps: steps{helm: {ok(trace.Install, "created Job/x", "succeeded Job/x", "created Role/z", "created RoleBinding/z")}},
		want:  []string{"error permission-missing RoleBinding/z"}},
	{name: "a binding before its role", objects: rights[1:], steps: steps{helm: {ok(trace.Install, "created RoleBinding/z", "created Role/z")}},
		want: []string{"warning order-by-privilege RoleBinding/z"}},
	{name: "names decide the order", objects: []trace.Object{hookJob, object("Secret/db", "pre-install")},
		steps: steps{flux: {ok(trace.Install, "created Secret/db", "created Job/x")}}, want: []string{"warning order-by-name Job/x"}},
	{name: "a claim is made anew", steps: steps{helm: {ok(trace.Install, "created "+claim), ok(trace.Upgrade, "deleted "+claim, "created "+claim)}},
		want: []string{"error state-recreated " + claim}},
	{name: "one tool deletes a hook's claim at the uninstall", objects: []trace.Object{object(claim, "pre-install")}, want: []string{"error state-deleted " + claim, "info left-behind " + claim}, steps: steps{
		helm:   {ok(trace.Install, "created "+claim), ok(trace.Uninstall)},
		argocd: {ok(trace.Install, "created "+claim), ok(trace.Uninstall, "deleted "+claim)},
	}},
	{name: "a plain object is gone", check: results.Request{Wanted: map[string][]trace.ID{"install": {"Service/app"}}},
		steps: steps{helm: {ok(trace.Install, "created Service/app", "deleted Service/app")}}, want: []string{"error removed-while-wanted Service/app"}},
	{name: "a password changes, and its checksum follows", objects: []trace.Object{deployment}, want: []string{"error content-changes Secret/db"}, steps: steps{
		helm:   {ok(trace.Upgrade)},
		argocd: {ok(trace.Install), ok(trace.Upgrade, "updated Secret/db data.password", "updated Deployment/app spec.template.metadata.annotations.checksum")},
	}},
	{name: "only Argo CD misreads an event, and Flux deploys the release", steps: steps{flux: {did(trace.Install, trace.Failed, "created Job/x", "failed Job/x")}},
		check: results.Request{DeployedBy: "flux", Lint: []results.Finding{{Rule: "miscased-event", Severity: results.Error, Ref: ref("Job/x")}}},
		want:  []string{"error step-fails Job/x", "error miscased-event Job/x"}},
	{name: "an excluded kind", want: []string{"error excluded-kind Endpoints/db"},
		steps: steps{argocd: {with(ok(trace.Install), func(s *trace.Step) { s.Excluded = []trace.Ref{ref("Endpoints/db")} })}}},
	{name: "an install hook runs in an upgrade", objects: rights[:1], steps: steps{helm: {ok(trace.Upgrade)}, argocd: {ok(trace.Upgrade, "created Job/x")}},
		want: []string{"warning one-engine-only Job/x"}},
	{name: "automation has nothing to sync", objects: []trace.Object{object("Job/x", "pre-upgrade")},
		steps: steps{helm: {ok(trace.Upgrade, "created Job/x")}, argocd + "+auto": {ok(trace.Upgrade)}}, want: []string{"info one-engine-only Job/x"}},
	{name: "automation misses a new hook", objects: []trace.Object{object("Job/x", "pre-upgrade")}, check: results.Request{From: "old"},
		steps: steps{argocd + "+auto": {ok(trace.Install), ok(trace.Upgrade)}}, want: []string{"warning one-engine-only Job/x"}},
	{name: "a sync that never starts spares nothing", objects: []trace.Object{deployment, object("Secret/db", "pre-install,pre-upgrade")},
		want: []string{"warning state-recreated Secret/db"}, steps: steps{
			helm:             {ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Upgrade, "deleted Secret/db", "created Secret/db")},
			argocd + "+auto": {ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Upgrade)},
		}},
	{name: "a key is missing, and the release is then removed", objects: []trace.Object{deployment, object("Secret/db", "")},
		want: []string{"error missing-dependency Secret/db"}, steps: steps{helm + "+atomic": {with(
			blockedBy(did(trace.Install, trace.Failed, "created Secret/db", "deleted Secret/db"), "Deployment/app", trace.CauseMissing, "Secret/db"),
			func(s *trace.Step) { s.TimedOut, s.Blockers[0].Key = true, "password" })}}},
	{name: "a hook outlives the release", objects: rights[:1], steps: steps{helm: {ok(trace.Install, "created Job/x"), ok(trace.Uninstall)}},
		want: []string{"info left-behind Job/x"}},
	{name: "a difference that nothing depends on", objects: rights[:1], diverge: "Job/x",
		steps: steps{helm: {ok(trace.Install, "created Job/x")}, argocd: {ok(trace.Install, "created Job/x", "deleted Job/x")}},
		want:  []string{"info harmless-difference Job/x"}},
}

var allExamples = slices.Concat(examples, causeExamples, lossExamples, failureExamples)

func TestRules(t *testing.T) { checkExamples(t, allExamples) }

func TestEveryRuleHasAnExample(t *testing.T) {
	for rule := range rulebook.OfCheck() {
		if !slices.ContainsFunc(allExamples, func(e example) bool { return strings.Contains(strings.Join(e.want, " "), " "+rule+" ") }) {
			t.Errorf("%s has no example", rule)
		}
	}
}
