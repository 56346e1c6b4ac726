package flux

import (
	"encoding/json"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var script = engine.Script{
	Needs: "Flux's helm-controller and source-controller, in this cluster or on a machine that reaches its node",
	Functions: `# serve starts a chart repository on the node's own address, so that no remote is needed.
serve() {
  local port=$((20000 + RANDOM % 9000))
  kubectl create namespace "$ns-charts" && kubectl wait --namespace "$ns-charts" --for=create serviceaccount/default &&
    kubectl run charts --namespace "$ns-charts" --image ` + tools.Pins().BusyboxImage() + ` --overrides '{"spec":{"hostNetwork":true,"terminationGracePeriodSeconds":0}}' \
      --command -- sh -c "mkdir -p /tmp/charts && exec httpd -f -p $port -h /tmp/charts" &&
    kubectl wait --namespace "$ns-charts" pod/charts --for=condition=Ready --timeout "${timeout}s" || exit 2
  charts=http://$(kubectl get --namespace "$ns-charts" pod/charts --output 'jsonpath={.status.hostIP}'):$port
}
offers=0
# offer CHART VALUES makes a HelmChart of the one and a Secret of the other, and names both in $chart.
offer() {
  [ -n "${charts:-}" ] || serve
  chart=chart-$((offers += 1))
  mkdir "$work/$chart" && tar -czf "$work/$chart/chart.tgz" "$1" || exit 2
  echo '{"apiVersion":"v1","entries":{"chart":[{"apiVersion":"v2","name":"chart","version":"1.0.0","urls":["chart.tgz"]}]}}' >"$work/$chart/index.yaml"
  tar -C "$work" -c "$chart" | kubectl exec --stdin --namespace "$ns-charts" charts -- tar -x -C /tmp/charts || exit 2
  kubectl create secret generic "$chart" --namespace "$ns" --from-file "values.yaml=$2" || exit 2
  kubectl apply --namespace "$ns" --filename - <<END || exit 2
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: "$chart"}
spec: {interval: 24h, url: "$charts/$chart"}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: "$chart"}
spec: {interval: 24h, chart: chart, sourceRef: {kind: HelmRepository, name: "$chart"}}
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
  kubectl delete --namespace "$ns" "helmrelease/$release" --timeout "${timeout}s" >/dev/null
kubectl delete namespace "$ns-charts" --ignore-not-found --wait=false >/dev/null`,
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
		lines = "offer " + engine.Quote(step.ChartDir, step.ValuesFile) + "\n"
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
	wanted.Spec.layOver(step.Request, timeout(step.Pace))
	wanted.Spec.Timeout = engine.Variable("timeout") + "s"
	// The values stay in the scenario's folder, which is the only part of the evidence that is not masked.
	wanted.Spec.Values = nil
	wanted.Spec.ValuesFrom = []reference{{Kind: "Secret", Name: engine.Variable("chart")}}
	text, _ := json.Marshal(wanted)
	return lines + "token=step-$RANDOM\n" + `kubectl apply --namespace "$ns" --filename - <<<` + engine.Quote(string(text)) + " || exit 2\nreconciled"
}
