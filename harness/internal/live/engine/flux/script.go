package flux

import (
	"encoding/json"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var script = engine.Script{
	Needs: "Flux's helm-controller, and a source-controller that can read GIT_URL",
	Functions: `# offer: makes a HelmChart of the last commit and a Secret of its values, and names both in $chart.
offer() {
  chart=chart-${commit:0:12}
  kubectl create secret generic "$chart" --namespace "$ns" --from-file "$work/values.yaml" || exit 2
  kubectl apply --namespace "$ns" --filename - <<END || exit 2
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: "$chart"}
spec: {interval: 24h, url: "$repo", ref: {branch: "$ns", commit: "$commit"}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: "$chart"}
spec: {interval: 24h, chart: ./chart, sourceRef: {kind: GitRepository, name: "$chart"}}
END
  kubectl wait --namespace "$ns" "helmchart/$chart" --for=condition=Ready --timeout "${timeout}s" || exit 2
}
# reconciled: waits until the controller has handled $token, and succeeds if the release is ready.
reconciled() {
  kubectl wait --namespace "$ns" "helmrelease/$release" --for="jsonpath={.status.lastHandledReconcileAt}=$token" --timeout "$((4 * timeout))s" &&
    kubectl wait --namespace "$ns" "helmrelease/$release" --for=condition=Ready --timeout 5s
}`,
	Begin: func(namespaceAdmin bool) string {
		if !namespaceAdmin {
			return ""
		}
		return `kubectl create serviceaccount installer --namespace "$ns"
kubectl create rolebinding installer --namespace "$ns" --clusterrole admin --serviceaccount "$ns:installer"`
	},
	Step: scriptStep,
	End: `kubectl patch --namespace "$ns" "helmrelease/$release" --type merge --patch '{"spec":{"suspend":true}}' >/dev/null 2>&1 &&
  kubectl delete --namespace "$ns" "helmrelease/$release" --timeout "${timeout}s" >/dev/null`,
}

func scriptStep(step engine.ScriptStep) string {
	const helmRelease = `--namespace "$ns" "helmrelease/$release"`
	lines := ""
	if step.Op == trace.Uninstall {
		if patch := uninstallPatch(step.Helm); patch != "" {
			lines = "kubectl patch " + helmRelease + " --type merge --patch " + engine.Quote(patch) + "\n"
		}
		return lines + "kubectl delete " + helmRelease + ` --timeout "$((2 * timeout))s"`
	}
	if releasesAnew(step.Request) {
		lines = "publish " + engine.Quote(step.ChartDir, step.ValuesFile) + " && offer\n"
	}
	at := newPlace(engine.Variable("chart"), engine.Variable("release"), engine.Variable("ns"))
	if step.NamespaceAdmin {
		at.ServiceAccount = "installer"
	}
	deployed := step.Request
	for _, earlier := range step.Earlier {
		if !releasesAnew(step.Request) && releasesAnew(earlier) {
			deployed = earlier
		}
	}
	// The values have been read as YAML once, and the rest is strings and flags, so neither call can fail.
	wanted, _ := newManifest(onRelease(step.Request, deployed), at, engine.Variable("timeout")+"s", engine.Variable("token"))
	// The values stay in the scenario's folder, which is the only part of the evidence that is not masked.
	wanted.Spec.Values = nil
	wanted.Spec.ValuesFrom = []reference{{Kind: "Secret", Name: engine.Variable("chart")}}
	text, _ := json.Marshal(wanted)
	return lines + "token=step-$RANDOM\n" + `kubectl apply --namespace "$ns" --filename - <<<` + engine.Quote(string(text)) + " || exit 2\nreconciled"
}
