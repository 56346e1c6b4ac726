#!/usr/bin/env bash
# Takes one chart through its steps on the current cluster, which should be a throwaway one.
# Exits 1 while the bug is there, 0 once it is fixed, and 2 if it cannot tell.
# It needs kubectl; Flux's helm-controller and source-controller, in this cluster or on a machine that reaches its node.
set -u
cd "$(dirname "$0")/scenario" || exit 2
timeout=${TIMEOUT:-60}
work=$(mktemp -d)
ns=repro-$$
watches=()
trap 'kill ${watches[@]+"${watches[@]}"} 2>/dev/null; let_go; rm -rf "$work"; echo "To clean up, delete the namespace $ns"' EXIT

# ended STEP STATUS
ended() {
  status=$2 took=$((SECONDS - began))
  # The shell could not run the command.
  [[ $status != 12[67] ]] || exit 2
  if [ "$status" = 0 ]; then echo "== $1: succeeded"; else echo "== $1: did not succeed"; fi
}
unlike() {
  echo "That step ended otherwise in the recording, so this run cannot tell."
  exit 2
}
# follow KIND NAMESPACE notes each change with its revision.
follow() {
  kubectl get "$1" --namespace "$2" --watch-only --output-watch-events \
    --output 'jsonpath={.object.metadata.resourceVersion} {.type} {.object.kind}/{.object.metadata.name} succeeded={.object.status.succeeded} {.object.metadata.deletionTimestamp}{"\n"}' >>"$work/events" &
  watches+=($!)
}
# when created|deleted|succeeded KIND/NAME prints the revision of each such event. A name may end in *.
when() {
  sort -n "$work/events" | while read -r revision type object count marked; do
    [[ $object == "$2" || ($2 == *'*' && $object == "${2%'*'}"*) ]] || continue
    case $1:$type:$marked in created:ADDED:* | deleted:DELETED:* | deleted:*:?*) echo "$revision" ;; esac
    case $1:$count in succeeded:succeeded=?*) echo "$revision" ;; esac
  done
}
before() {
  local first second
  first=$(when "$1" "$2" | head -n 1) second=$(when "$3" "$4" | head -n 1)
  [ -n "$first" ] && [ -n "$second" ] && [ "$first" -lt "$second" ]
}
# serve starts a chart repository on the node's own address, so that no remote is needed.
serve() {
  local port=$((20000 + RANDOM % 9000))
  kubectl create namespace "$ns-charts" && kubectl wait --namespace "$ns-charts" --for=create serviceaccount/default &&
    kubectl run charts --namespace "$ns-charts" --image busybox:1.37 --overrides '{"spec":{"hostNetwork":true,"terminationGracePeriodSeconds":0}}' \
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
}
let_go() {
kubectl patch --namespace "$ns" "helmrelease/$release" --type merge --patch '{"spec":{"suspend":true}}' >/dev/null 2>&1 &&
  kubectl delete --namespace "$ns" "helmrelease/$release" --timeout "${timeout}s" >/dev/null
kubectl delete namespace "$ns-charts" --ignore-not-found --wait=false >/dev/null
}

release="${ns}"
kubectl create namespace "$ns" || exit 2
began=$SECONDS
offer chart values.yaml
token=step-$RANDOM
kubectl apply --namespace "$ns" --filename - <<<'{"apiVersion":"helm.toolkit.fluxcd.io/v2","kind":"HelmRelease","metadata":{"name":"'"${release}"'","annotations":{"reconcile.fluxcd.io/forceAt":"'"${token}"'","reconcile.fluxcd.io/requestedAt":"'"${token}"'"},"finalizers":["finalizers.fluxcd.io"]},"spec":{"chartRef":{"kind":"HelmChart","name":"'"${chart}"'"},"releaseName":"'"${release}"'","targetNamespace":"'"${ns}"'","storageNamespace":"'"${ns}"'","interval":"24h0m0s","timeout":"'"${timeout}"'s","valuesFrom":[{"kind":"Secret","name":"'"${chart}"'"}]}}' || exit 2
reconciled
ended install $?
# The last events are still on their way.
sleep 2
if [ "$status" = 0 ]; then
  echo 'The bug is there. The install succeeds.'
  exit 1
fi
if [ "${TRY:-1}" -lt 10 ]; then
  echo "The bug is a race, and did not show in try ${TRY:-1} of 10."
  let_go
  TRY=$((${TRY:-1} + 1)) "$PWD/../reproduce.sh"
  exit
fi
echo "The bug is not there."
