package finding

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	immutable     = `Job.batch "x" is invalid: spec.template: Invalid value: field is immutable`
	statefulSpec  = `StatefulSet.apps "db" is invalid: spec: Forbidden: updates to statefulset spec for fields other than 'replicas' are forbidden`
	tooLong       = `ConfigMap "a" is invalid: metadata.annotations: Too long: may not be more than 262144 bytes`
	exists        = `configmaps "a" already exists`
	overQuota     = `configmaps "a" is forbidden: exceeded quota: few`
	withoutRights = `clusterroles "a" is forbidden: User "helm" cannot create resource`
)

var (
	postJob     = object("Job/x", "post-install")
	waitsForJob = []spec.Assumption{{Object: "Deployment/app", ReadyAfter: "Job/x"}}
	neverReady  = steps{argocd: {blockedBy(did(trace.Install, trace.Stuck, "created Deployment/app"), "Deployment/app", trace.CauseAwaitsJob, "Job/x")}}
	operator    = []trace.Object{deployment, object("Store/main", "")}
	finalized   = []spec.Assumption{{Object: "Store/main", FinalizedBy: "Deployment/app"}}
	admitted    = &results.Probe{Kind: results.SlowWebhook, Admissions: []results.Admission{
		{Object: ref("Store/main"), Configuration: ref("Webhook/w"), Backend: ref("Deployment/app")},
	}}
	bothWanted = results.Request{Wanted: map[string][]trace.ID{"upgrade": {"Secret/db", "Job/x-1"}}}
)

func removing(id string, more ...string) []trace.Step {
	return []trace.Step{ok(trace.Install, "created "+id, "created Deployment/app"), ok(trace.Upgrade, append(more, "deleted "+id)...)}
}

func saying(op trace.Op, message string) []trace.Step {
	return []trace.Step{with(did(op, trace.Failed), func(s *trace.Step) { s.Message = message })}
}

// rotating takes the events of the uninstall.
func rotating(events ...string) []trace.Step {
	return []trace.Step{
		ok(trace.Install, "created Secret/db", "created Deployment/app"),
		ok(trace.Upgrade, "deleted Secret/db", "created Secret/db data.tls.key"),
		ok(trace.Uninstall, append(events, "deleted Deployment/app")...),
	}
}

// causeExamples are those in which one symptom has several causes.
var causeExamples = []example{
	{name: "a Job keeps its name", objects: []trace.Object{having(object("Job/x", ""), trace.NamedByRevision)}, says: ".Release.Revision",
		steps: steps{argocd: refusing(trace.Upgrade, immutable, "Job/x")}, want: []string{"error immutable-field Job/x"}},
	{name: "the version is in a claim template", probe: &results.Probe{Kind: results.RaisedVersion}, says: "Only the chart's version was raised",
		steps: steps{helm: append([]trace.Step{ok(trace.Install)}, refusing(trace.Upgrade, statefulSpec, "StatefulSet/db")...)},
		want:  []string{"error immutable-field StatefulSet/db"}},
	{name: "the general rule's acceptance covers it", steps: steps{helm: refusing(trace.Upgrade, immutable, "Job/x")},
		check: results.Request{Accepted: []results.Acceptance{{Rule: "step-fails", Object: "Job/x", Reason: "known"}}},
		want:  []string{"error immutable-field Job/x accepted"}},
	{name: "one cause on two objects", steps: steps{argocd: refusing(trace.Install, tooLong, "ConfigMap/b", "ConfigMap/a")},
		want: []string{"error too-large-to-apply ConfigMap/a and ConfigMap/b"}},
	{name: "accepting one of them accepts no other", steps: steps{argocd: refusing(trace.Install, tooLong, "ConfigMap/b", "ConfigMap/a")},
		check: results.Request{Accepted: []results.Acceptance{{Rule: "too-large-to-apply", Object: "ConfigMap/a", Reason: "known"}}},
		want:  []string{"error too-large-to-apply ConfigMap/b", "error too-large-to-apply ConfigMap/a accepted"}},
	{name: "a quota is no matter of rights", steps: steps{helm: refusing(trace.Install, overQuota, "ConfigMap/a", "Secret/b")},
		says: "more rights would not help", want: []string{"error step-fails ConfigMap/a", "error step-fails Secret/b"}},
	{name: "the authorizer is", steps: steps{helm: refusing(trace.Install, withoutRights, "ClusterRole/a")},
		says: "an account that has this right", want: []string{"error step-fails ClusterRole/a"}},
	{name: "a refused object has no name yet", steps: steps{helm: refusing(trace.Install, overQuota, "Job/")}, want: []string{"error step-fails Chart/app"}},
	{name: "a rollback's hook has become a plain object", objects: []trace.Object{object("ConfigMap/a", "pre-rollback"), object("ConfigMap/a", "")},
		steps: steps{helm: refusing(trace.Rollback, exists, "ConfigMap/a")}, says: "a new name", want: []string{"error step-fails ConfigMap/a"}},
	{name: "a plain object has become an upgrade's hook", objects: []trace.Object{object("ConfigMap/a", "pre-upgrade"), object("ConfigMap/a", "")},
		steps: steps{helm: refusing(trace.Upgrade, exists, "ConfigMap/a")}, says: "both as a hook and as a plain object", want: []string{"error step-fails ConfigMap/a"}},
	{name: "a hook's CRD has gone before it", says: "deletes a CRD, and then cannot create a Widget", want: []string{"error step-fails Chart/app"},
		steps: steps{helm: {with(did(trace.Uninstall, trace.Failed, "deleted CustomResourceDefinition/widgets"), func(s *trace.Step) {
			s.Events = append(s.Events, trace.Event{Action: trace.Rejected, Ref: ref("Widget/"), Refusal: &trace.Refusal{}})
		})}}},
	{name: "a plain object is declared twice", objects: []trace.Object{object("ConfigMap/a", "")}, says: "creates ConfigMap/a twice",
		want: []string{"error step-fails ConfigMap/a"}, steps: steps{helm: {with(did(trace.Install, trace.Failed, "created ConfigMap/a"), func(s *trace.Step) {
			s.Message, s.Events = exists, append(s.Events, trace.Event{Action: trace.Rejected, Ref: ref("ConfigMap/a"), Message: exists})
		})}}},
	{name: "a post-renderer meets one name twice", steps: steps{helm: saying(trace.Install, "may not add resource with an already registered id: Job.v1.batch/x.[noNs]")},
		says: "a name of its own", want: []string{"error step-fails Chart/app"}},
	{name: "automation forbids a rollback", steps: steps{argocd: saying(trace.Rollback, "rollback cannot be initiated when auto-sync is enabled")},
		says: "Revert the commit", want: []string{"error step-fails Chart/app"}},
	{name: "a rollback has nowhere to go", steps: steps{argocd: saying(trace.Rollback, "application app does not have deployment with id -1")},
		says: "no earlier sync", want: []string{"error step-fails Chart/app"}},
	{name: "a kept workload holds its claim", steps: steps{argocd: {blockedBy(did(trace.Uninstall, trace.Stuck), claim, trace.CauseFinalizer, "Pod/app")}},
		says: "Pod/app stays and still uses it", want: []string{"error step-hangs " + claim}},
	{name: "a terminating claim stops the deletion of its holder", says: "deletes nothing else", want: []string{"error step-hangs " + claim},
		steps: steps{argocd: {ok(trace.Install, "created "+claim, "deleting "+claim), blockedBy(did(trace.Uninstall, trace.Stuck), claim, trace.CauseFinalizer, "Deployment/app")}}},
	{name: "a terminating hook takes no finalizer", objects: []trace.Object{postJob}, says: "still terminating", want: []string{"error step-fails Job/x"},
		steps: steps{argocd: {ok(trace.Install, "created Job/x", "deleting Job/x"), with(did(trace.Upgrade, trace.Failed), func(s *trace.Step) {
			why := &trace.Refusal{Reason: trace.ReasonInvalid, Fields: []trace.RefusedField{{Path: "metadata.finalizers"}}}
			s.Message, s.Events = `Job "x" is invalid`, []trace.Event{{Action: trace.Rejected, Ref: ref("Job/x"), Message: "no new finalizers", Refusal: why}}
		})}}},
	{name: "a hook's claim is cleaned up before its Job", objects: []trace.Object{object(claim, "pre-install")}, says: "Job/x stays and still uses it",
		steps: steps{helm: {with(blockedBy(did(trace.Install, trace.Failed, "created "+claim), claim, trace.CauseFinalizer, "Job/x"), func(s *trace.Step) { s.TimedOut = true })}},
		want:  []string{"error step-hangs " + claim}},
	{name: "a delete hook has no name", steps: steps{argocd: {blockedBy(did(trace.Uninstall, trace.Stuck), "Job/x-*", trace.CauseLoop, "")}},
		says: "Set metadata.name", want: []string{"error step-hangs Job/x-*"}},
	{name: "a delete hook has a TTL", objects: []trace.Object{having(object("Job/x", "pre-delete"), trace.HasTTL)}, says: "the TTL of Job/x",
		steps: steps{argocd: {blockedBy(did(trace.Uninstall, trace.Stuck), "Job/x", trace.CauseLoop, "")}}, want: []string{"error step-hangs Job/x"}},
	{name: "a delete hook's CRD is one too", says: "cannot wait for a CRD", want: []string{"error step-hangs Chart/app"},
		steps: steps{argocd: {with(did(trace.Uninstall, trace.Stuck), func(s *trace.Step) {
			s.Message, s.Blockers = "failed to determine scope of PreDelete hook", []trace.Blocker{{Cause: trace.CauseFailed}}
		})}}},
	{name: "a delete hook is outside any namespace", says: "create it again for ever", want: []string{"error step-hangs ClusterRole/a"},
		steps: steps{argocd: {with(did(trace.Uninstall, trace.Stuck), func(s *trace.Step) {
			role := trace.Ref{Kind: "ClusterRole", Name: "a"}
			s.Events = []trace.Event{{Action: trace.Created, Ref: role}, {Action: trace.Rejected, Ref: role, Message: exists}}
			s.Blockers = []trace.Blocker{{Cause: trace.CauseFailed}}
		})}}},
	{name: "a hook is replaced after it was deleted", says: "Take Replace=true off", want: []string{"error step-fails Chart/app"},
		steps: steps{argocd: saying(trace.Upgrade, `error when replacing "/dev/shm/1": jobs.batch "x" not found`)}},
	{name: "the dry run of a diff is refused", says: "compares by a dry run", want: []string{"error immutable-field Chart/app"},
		steps: steps{argocd: saying(trace.Upgrade, "error calculating server side diff: "+immutable)}},
	{name: "Helm waits for a Pod that has completed", says: "a Pod that has ended never is", want: []string{"error step-hangs Pod/once"},
		steps: steps{helm: {with(did(trace.Install, trace.Failed, "created Pod/once", "succeeded Pod/once"), func(s *trace.Step) {
			s.TimedOut, s.Blockers = true, []trace.Blocker{{Cause: trace.CauseIdle}}
		})}}},
	{name: "Helm waits for a Pod that has failed", says: "a Pod that has ended never is", want: []string{"error step-hangs Pod/once"},
		steps: steps{helm: {with(did(trace.Install, trace.Failed, "created Pod/once", "failed Pod/once"), func(s *trace.Step) {
			s.TimedOut, s.Blockers = true, []trace.Blocker{{Cause: trace.CauseIdle}}
		})}}},
	{name: "Argo CD misses a hook that has expired", objects: []trace.Object{postJob}, says: "Remove ttlSecondsAfterFinished", want: []string{"error step-fails Job/x"},
		steps: steps{"argocd@3.6.7": {with(did(trace.Install, trace.Failed, "created Job/x", "expired Job/x"), func(s *trace.Step) {
			s.Message = "Resource batch/Job/x is missing, it might have been deleted"
		})}}},
	{name: "a hook's Namespace", objects: []trace.Object{hookJob, {Ref: trace.Ref{Kind: "Namespace", Name: "default"}}},
		steps: steps{helm: refusing(trace.Install, `namespaces "default" not found`, "Job/x")}, want: []string{"error namespace-comes-later Job/x"}},
	{name: "lookup decides", objects: []trace.Object{deployment, having(object("Secret/db", ""), trace.LooksUp)}, check: bothWanted,
		steps: steps{helm: removing("Secret/db")}, says: "only while `lookup` finds none", want: []string{"error rendered-only-once Secret/db"}},
	{name: "a Job is replaced under a new name", objects: []trace.Object{having(object("Job/x-1", "")), having(object("Job/x-2", ""))},
		check: bothWanted, steps: steps{helm: removing("Job/x-1", "created Job/x-2")}},
	{name: "a Job is only for the install, and a hook only to Argo CD", check: bothWanted, steps: steps{helm: removing("Job/x-1")},
		objects: []trace.Object{having(trace.Object{Ref: ref("Job/x-1"), Annotations: map[string]string{trace.ArgoHook: "Sync"}}, trace.InstallOnly)}},
	{name: "an empty field takes a default back", objects: []trace.Object{{Ref: ref(claim), Study: trace.Study{Nulls: []string{"storageClassName"}}}},
		steps: steps{helm: refusing(trace.Upgrade, immutable, claim)}, says: "writes storageClassName with no value", want: []string{"error immutable-field " + claim}},
	{name: "a Job's name starts with its Secret's", objects: []trace.Object{object("Job/db-fill", "pre-install", "Secret/db"), object("Secret/db", "pre-install")},
		steps: steps{helm: {ok(trace.Install, "created Secret/db", "created Job/db-fill")}}},
	{name: "a password changes, and no Helm has run to compare with", objects: []trace.Object{having(object("Secret/db", ""), trace.LooksUp, trace.Generated)},
		steps: steps{argocd: {ok(trace.Install, "created Secret/db"), ok(trace.Upgrade, "updated Secret/db data.password")}},
		says:  "The chart calls `lookup`", want: []string{"error content-changes Secret/db"}},
	{name: "a random password is lost in an upgrade that changes something else", check: results.Request{From: "old"},
		objects: []trace.Object{deployment, having(object("Secret/db", "pre-install,pre-upgrade"), trace.Generated)}, want: []string{"error state-recreated Secret/db"},
		steps: steps{helm: rotating()}},
	{name: "a certificate is meant to rotate", objects: []trace.Object{deployment, having(object("Secret/db", "pre-install,pre-upgrade"), trace.Certificate, trace.Generated)},
		steps: steps{helm: rotating(), argocd: rotating("deleted Secret/db")},
		says:  "a new certificate", want: []string{"warning state-recreated Secret/db"}},
	{name: "a takeover rewrites a password and leaves an object", objects: []trace.Object{object("Secret/db", ""), object("ConfigMap/old", "")},
		says: "the adopt gives Secret/db a new data.password", want: []string{"error content-changes Secret/db", "warning orphaned ConfigMap/old", "info left-behind Chart/app"},
		steps: steps{argocd: {
			with(ok(trace.Install, "created Secret/db", "created ConfigMap/old"), func(s *trace.Step) { s.By = new(trace.ParseColumn(helm)) }),
			ok(trace.Adopt, "updated Secret/db data.password"),
		}}},
	{name: "the comparison's error hides nothing of the tool that deploys", check: results.Request{DeployedBy: "argocd"}, objects: []trace.Object{postJob},
		says: "since Argo CD deploys the release", want: []string{"error step-fails Job/x", "warning step-hangs Job/x"},
		steps: steps{helm: {did(trace.Install, trace.Failed, "created Job/x", "failed Job/x")}, argocd: expiring("succeeded")}},
	{name: "a controller's claim goes with the Application", says: "Under Helm 3.22.1 it stays", want: []string{"error state-deleted " + claim}, steps: steps{
		helm:   {ok(trace.Install), ok(trace.Uninstall)},
		argocd: {ok(trace.Install, "provided "+claim), ok(trace.Uninstall, "deleted "+claim)},
	}},
	{name: "a suspended hook, beside a workload that Helm does not wait for", objects: []trace.Object{postJob, deployment},
		want: []string{"error suspended Job/x"}, steps: steps{helm: {with(
			blockedBy(blockedBy(did(trace.Install, trace.Failed), "Job/x", trace.CauseSuspended, ""), "Deployment/app", trace.CauseMissing, "Secret/db"),
			func(s *trace.Step) { s.TimedOut = true })}}},
	{name: "a command fails", objects: []trace.Object{postJob, deployment}, says: "until the Deployment's progress deadline",
		steps: steps{argocd: {blockedBy(did(trace.Install, trace.Stuck), "Deployment/app", trace.CauseCrashing, "")}}, want: []string{"error crash-loop Deployment/app"}},
	{name: "a workload waits for a hook", objects: []trace.Object{postJob, deployment}, assume: waitsForJob, steps: neverReady,
		want: []string{"error waits-for-hook Deployment/app"}},
	{name: "or may do so", objects: []trace.Object{postJob, deployment}, assume: waitsForJob, steps: neverReady,
		probe: &results.Probe{Kind: results.ProposedAssumption, Reasons: map[trace.ID]string{"Deployment/app": "it has an init container"}},
		says:  "{object: Deployment/app, readyAfter: Job/x}", want: []string{"warning waits-for-hook Deployment/app"}},
	{name: "Argo CD wins the race with an operator's deletion", objects: operator, assume: finalized, want: []string{"error outlives-operator Store/main"},
		steps: steps{argocd: {ok(trace.Uninstall, "deleted Store/main", "deleted Deployment/app")}}},
	{name: "a resource is sent to a webhook that is not up", objects: operator, probe: admitted, want: []string{"error webhook-not-ready Store/main"},
		steps: steps{helm: {ok(trace.Install, "created Deployment/app", "created Webhook/w", "created Store/main")}}},
	{name: "it is sent before there is a webhook", objects: operator, probe: admitted,
		steps: steps{helm: {ok(trace.Install, "created Deployment/app", "created Store/main", "created Webhook/w")}}},
	{name: "a TTL removes a plain Job", objects: []trace.Object{having(object("Job/x", ""), trace.HasTTL)}, probe: &results.Probe{Kind: results.TimePassing},
		steps: steps{argocd: {ok(trace.Install), with(ok(trace.Wait), func(s *trace.Step) { s.OutOfSync = []trace.Ref{ref("Job/x")} })}}, want: []string{"warning out-of-sync Job/x"}},
	{name: "and automation runs it again", objects: []trace.Object{having(object("Job/x", ""), trace.HasTTL)}, probe: &results.Probe{Kind: results.TimePassing},
		steps: steps{argocd + "+auto": {ok(trace.Install), ok(trace.Wait, "created Job/x")}}, want: []string{"error out-of-sync Job/x"}},
	{name: "a checksum that only follows its Secret", objects: []trace.Object{object("Deployment/d", "", "Secret/s"), object("Secret/s", "")},
		diverge: "Deployment/d", divergeIn: results.InContent, want: []string{"error content-changes Secret/s"}, steps: steps{
			helm:   {ok(trace.Install), ok(trace.Upgrade)},
			argocd: {ok(trace.Install), ok(trace.Upgrade, "updated Secret/s data.password", "updated Deployment/d spec.template.metadata.annotations.sum")},
		}},
	{name: "a checksum with no Secret behind it", objects: []trace.Object{object("Deployment/d", "", "Secret/s"), object("Secret/s", "")},
		diverge: "Deployment/d", divergeIn: results.InContent, want: []string{"warning unexplained-difference Deployment/d"}, steps: steps{
			helm:   {ok(trace.Install, "created Deployment/d")},
			argocd: {ok(trace.Install, "created Deployment/d", "updated Deployment/d spec.template.metadata.annotations.sum")},
		}},
	{name: "a difference that nothing shows to be harmless", objects: []trace.Object{object("Service/s", "pre-install")}, diverge: "Service/s",
		want: []string{"warning unexplained-difference Service/s"}, steps: steps{
			helm:   {ok(trace.Install, "created Service/s"), ok(trace.Upgrade)},
			argocd: {ok(trace.Install, "created Service/s"), ok(trace.Upgrade, "deleted Service/s", "created Service/s")},
		}},
}
