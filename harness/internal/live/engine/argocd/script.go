package argocd

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var script = engine.Script{
	Needs: "git, and argocd, logged in to an Argo CD that runs in this cluster or on this machine",
	Functions: `# publish CHART VALUES commits both, and copies the repository into each repo-server that runs as a Pod, so that no remote is needed.
publish() {
  local folder=$work/repo at=/tmp/$ns.git pods pod
  git init --quiet "$folder" && rm -rf "$folder/chart" && cp -R "$1" "$folder/chart" && cp "$2" "$folder/values.yaml" && git -C "$folder" add --all --force &&
    git -C "$folder" -c user.name=repro -c user.email=repro@example.invalid commit --quiet --allow-empty --message step || exit 2
  commit=$(git -C "$folder" rev-parse HEAD) repo=file://$folder
  pods=$(kubectl get pods --namespace "${ARGOCD_NAMESPACE:-argocd}" --selector app.kubernetes.io/name=argocd-repo-server --output name) || exit 2
  for pod in $pods; do
    repo=file://$at
    tar -C "$folder/.git" -c . | kubectl exec --stdin --namespace "${ARGOCD_NAMESPACE:-argocd}" "$pod" -- sh -c "rm -rf $at && mkdir $at && tar -x -C $at" || exit 2
  done
}
# unstick: Argo CD has no deadline, and a sync that hangs refuses the next operation.
unstick() { argocd app terminate-op "$release" >/dev/null 2>&1 && argocd app wait "$release" --operation --timeout "$timeout" >/dev/null; }
gone() {
  for _ in $(seq "$timeout"); do argocd app get "$release" >/dev/null 2>&1 || return 0; sleep 1; done
  return 1
}`,
	Begin: func(namespaceAdmin bool) string {
		if !namespaceAdmin {
			return ""
		}
		return `echo "Argo CD acts with its own rights here. The recording gave it only those of the namespace's admin."`
	},
	Step:      scriptStep,
	Interrupt: "unstick",
	End:       `unstick; argocd app delete "$release" --cascade=false --yes >/dev/null 2>&1`,
}

func scriptStep(step engine.ScriptStep) string {
	const patience = `--timeout "$timeout" >/dev/null`
	step.Request = withSettings(step.Request, step.Column.Settings)
	options := step.ArgoCD
	if step.Op == trace.Rollback && options.Sync == syncAuto {
		return ""
	}
	prune := fmt.Sprintf("--prune=%t", options.Prunes())
	lines := []string{"unstick"}
	commits := step.Op.Deploys() && options.Sync != spec.SyncSelfHeal
	if commits || (step.Op == trace.Uninstall && step.Changed) {
		lines = append(lines, "publish "+engine.Quote(step.ChartDir, step.ValuesFile))
	}
	if step.Op.Deploys() || (step.Op == trace.Uninstall && step.Changed) {
		lines = append(lines, saveApplication(step))
	}
	switch {
	case step.Op == trace.Uninstall:
		lines = append(lines, `argocd app get "$release" --refresh >/dev/null && argocd app delete "$release" --yes && gone`)
	case step.Op == trace.Rollback:
		lines = append(lines, `argocd app rollback "$release" `+prune+" "+patience)
	case isAutomated(options):
		lines = append(lines, `argocd app get "$release" --refresh >/dev/null && sleep 5 && argocd app wait "$release" --operation --sync `+patience)
	case options.Sync == spec.SyncPatch:
		var resources []resourceRef
		for _, id := range options.Resources {
			resources = append(resources, resourceRef{Group: step.Groups[id], Kind: id.Kind(), Name: engine.WithRelease(id.Name())})
		}
		patch := `kubectl patch application "$release" --namespace "${ARGOCD_NAMESPACE:-argocd}" --type merge --patch ` + engine.Quote(operationPatch(options, resources))
		lines = append(lines, patch+` && argocd app wait "$release" --operation `+patience)
	default:
		lines = append(lines, `argocd app sync "$release" `+engine.Quote(append([]string{prune}, syncFlags(step)...)...)+" "+patience)
	}
	return strings.Join(lines, "\n")
}

func saveApplication(step engine.ScriptStep) string {
	here := destination{Server: "https://kubernetes.default.svc", Namespace: engine.Variable("ns")}
	wanted := newSpec(step.Request, step.Pace, here, engine.Variable("repo"), engine.Variable("commit"))
	// A struct of strings and numbers always has a JSON form.
	text, _ := json.Marshal(newManifest(engine.Variable("release"), wanted))
	return "argocd app create --upsert --validate=false --file - <<<" + engine.Quote(string(text)) + " || exit 2"
}

func syncFlags(step engine.ScriptStep) []string {
	var flags []string
	if step.ArgoCD.Retry > 0 {
		flags = append(flags, "--retry-limit", fmt.Sprint(step.ArgoCD.Retry))
	}
	for _, id := range step.ArgoCD.Resources {
		flags = append(flags, "--resource", engine.WithRelease(step.Groups[id]+":"+id.Kind()+":"+id.Name()))
	}
	return flags
}
