package finding

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func studied(o trace.Object, study trace.Study) trace.Object {
	o.Study, o.Template = study, "templates/"+o.Kind+".yaml"
	return o
}

func password(id string, traits ...trace.Trait) trace.Object {
	varying := map[string]trace.Content{"data.password": trace.RandomValue}
	return studied(object(id, ""), trace.Study{Traits: append(traits, trace.Generated), Keys: []string{"data.password"}, Varying: varying})
}

func kept(o trace.Object) trace.Object {
	o.Annotations[trace.HelmKeep] = "keep"
	return o
}

func store(id string, trait trace.Trait) trace.Object {
	set := having(object(id, ""), trait)
	set.ClaimTemplates = []string{"data"}
	return set
}

// bothTools has the same trace under Helm and Argo CD, so that no difference could show the fault.
func bothTools(all ...trace.Step) steps { return steps{helm: all, argocd: all} }

var (
	installOnly      = trace.Study{Traits: []trace.Trait{trace.InstallOnly}}
	fromOld          = results.Request{From: "old"}
	database         = object("Deployment/app", "", "Secret/db", claim)
	installedData    = ok(trace.Install, "created Secret/db", "created "+claim, "created Deployment/app")
	accountAndUser   = []trace.Object{object("ServiceAccount/a", "pre-install,pre-upgrade"), object("Deployment/app", "", "ServiceAccount/a")}
	replacingAccount = bothTools(ok(trace.Install, "created ServiceAccount/a", "created Deployment/app"), ok(trace.Upgrade, "deleted ServiceAccount/a", "created ServiceAccount/a"))
	restarted        = "updated Deployment/app spec.template.metadata.annotations.sum"
)

// lossExamples are those of data and identity, and of what all tools do alike.
var lossExamples = []example{
	{name: "the new chart drops a claim", check: fromOld, objects: []trace.Object{having(object(claim, ""), trace.Dropped)},
		steps: bothTools(ok(trace.Install, "created "+claim), ok(trace.Upgrade, "deleted "+claim)), says: "All the data", want: []string{"error state-deleted " + claim}},
	{name: "an uninstall may delete a plain claim", objects: []trace.Object{object(claim, "")},
		steps: bothTools(ok(trace.Install, "created "+claim), ok(trace.Uninstall, "deleted "+claim))},
	{name: "a renamed StatefulSet starts empty", check: fromOld, says: "a new and empty claim",
		objects: []trace.Object{store("StatefulSet/a", trace.Dropped), store("StatefulSet/b", trace.Introduced), object("PersistentVolumeClaim/data-a-0", ""), object("PersistentVolumeClaim/data-b-0", "")},
		steps: bothTools(
			ok(trace.Install, "created StatefulSet/a", "provided PersistentVolumeClaim/data-a-0"),
			ok(trace.Upgrade, "created StatefulSet/b", "provided PersistentVolumeClaim/data-b-0", "deleted StatefulSet/a")),
		want: []string{"error claim-abandoned PersistentVolumeClaim/data-a-0"}},
	{name: "a password changes over a claim", objects: []trace.Object{database, password("Secret/db"), object(claim, "")}, says: "data.password",
		steps: bothTools(installedData, ok(trace.Upgrade, "updated Secret/db data.password", restarted)), want: []string{"error content-changes Secret/db"}},
	{name: "a password changes under a workload that keeps running", objects: []trace.Object{deployment, password("Secret/db")}, says: "running Pods",
		steps: bothTools(ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Upgrade, "updated Secret/db data.password")),
		want:  []string{"error content-changes Secret/db"}},
	{name: "a key that only the restarted Pods knew", objects: []trace.Object{deployment, having(object("Secret/db", ""), trace.Generated)},
		steps: bothTools(ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Upgrade, "updated Secret/db data.csrf", restarted)),
		want:  []string{"warning content-changes Secret/db"}},
	{name: "such a key that is marked keep", says: "a new data.csrf", want: []string{"error state-recreated Secret/db"},
		objects: []trace.Object{deployment, having(kept(object("Secret/db", "pre-install,pre-upgrade")), trace.Generated)},
		steps:   bothTools(ok(trace.Install, "created Secret/db", "created Deployment/app"), ok(trace.Upgrade, "deleted Secret/db", "created Secret/db data.csrf", restarted))},
	{name: "an upgrade drops the account of a Job that only the install has",
		objects: []trace.Object{studied(object("ServiceAccount/a", ""), installOnly), studied(object("Job/x", "", "ServiceAccount/a"), installOnly)},
		steps:   steps{helm: {ok(trace.Install, "created ServiceAccount/a", "created Job/x"), ok(trace.Upgrade, "deleted Job/x", "deleted ServiceAccount/a")}}},
	{name: "an account with rights is replaced under its workload", steps: replacingAccount, want: []string{"error state-recreated ServiceAccount/a"},
		objects: append(accountAndUser, binding("RoleBinding/a", "", "Role/a", "ServiceAccount/a"))},
	{name: "an account with none is", steps: replacingAccount, objects: accountAndUser, want: []string{"warning state-recreated ServiceAccount/a"}},
	{name: "a workload that is a hook for the time of one step", objects: []trace.Object{object("DaemonSet/pull", "pre-upgrade")},
		steps: steps{helm: {ok(trace.Install), ok(trace.Upgrade, "created DaemonSet/pull", "deleted DaemonSet/pull")}}},
	{name: "the user changes a password on purpose", check: fromOld, objects: []trace.Object{database, having(object("Secret/db", ""), trace.Static), object(claim, "")},
		steps: bothTools(installedData, ok(trace.Upgrade, "updated Secret/db data.password", restarted))},
	{name: "a password is generated anew under another name", check: fromOld, says: "in the place of data.password of Secret/db",
		objects: []trace.Object{object("Deployment/app", "", "Secret/auth", claim), password("Secret/db", trace.Dropped), password("Secret/auth", trace.Introduced), object(claim, "")},
		steps:   bothTools(installedData, ok(trace.Upgrade, "created Secret/auth", restarted, "deleted Secret/db")), want: []string{"error content-changes Secret/auth"}},
	{name: "an upgrade leaves crds/ as it was", check: fromOld, says: "crds/", want: []string{"warning not-updated CustomResourceDefinition/c"},
		objects: []trace.Object{{Ref: ref("CustomResourceDefinition/c"), Template: "crds/c.yaml", Study: trace.Study{Changes: []string{"spec.versions"}}}},
		steps:   steps{helm: {ok(trace.Install, "created CustomResourceDefinition/c"), ok(trace.Upgrade)}}},
	{name: "a Service selects a hook's Pod", objects: []trace.Object{studied(object("Job/x", "post-install"), trace.Study{SelectedBy: []trace.Ref{ref("Service/web")}})},
		steps: bothTools(ok(trace.Install, "created Service/web", "created Job/x")), want: []string{"warning hook-gets-traffic Job/x"}},
	{name: "a hook may delete what cannot be changed", says: "deletedBy: Job/x", want: []string{"warning immutable-field StatefulSet/db"},
		objects: []trace.Object{object("StatefulSet/db", ""), studied(object("Job/x", "pre-upgrade"), trace.Study{MayDelete: []trace.Ref{ref("StatefulSet/db")}})},
		steps: steps{helm: {
			ok(trace.Install, "created StatefulSet/db"),
			with(did(trace.Upgrade, trace.Failed, "created Job/x", "succeeded Job/x", "rejected StatefulSet/db"), func(s *trace.Step) {
				s.Message, s.Events[2].Message = statefulSpec, statefulSpec
			}),
		}}},
}
