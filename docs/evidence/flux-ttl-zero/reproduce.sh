#!/usr/bin/env bash
# Usage: ./reproduce.sh GIT_URL
# Takes one chart through each tool in turn, and lists its objects after each step. Use a throwaway cluster.
# It needs kubectl; git, and a repository GIT_URL to which it may push new branches; helm; Flux's helm-controller, and a source-controller that can read GIT_URL.
set -u
repo=${1:?usage: reproduce.sh GIT_URL}
cd "$(dirname "$0")/scenario" || exit 2
timeout=${TIMEOUT:-60}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git init --quiet "$work"

# ended STEP STATUS. A new UID under an old name means that the object was recreated.
ended() {
  if [ "$2" = 0 ]; then echo "== $tool $1: succeeded"; else echo "== $tool $1: did not succeed"; fi
  kubectl get --namespace "$ns" "$kinds" --output custom-columns=KIND:.kind,NAME:.metadata.name,UID:.metadata.uid
}
# publish CHART VALUES
publish() {
  rm -rf "$work/chart" && cp -R "$1" "$work/chart" && cp "$2" "$work/values.yaml" && git -C "$work" add --all --force &&
    git -C "$work" -c user.name=repro -c user.email=repro@example.invalid commit --quiet --allow-empty --message step &&
    git -C "$work" push --quiet "$repo" "HEAD:refs/heads/$ns" && commit=$(git -C "$work" rev-parse HEAD) || exit 2
}
# offer: makes a HelmChart of the last commit and a Secret of its values, and names both in $chart.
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
}
kinds=configmap,job,pod

tool=helm ns=repro-helm-$$
release="${ns}"
kubectl create namespace "$ns" || exit 2
helm install "${release}" ./chart --values values.yaml --namespace "${ns}" --timeout "${timeout}"s
ended install $?
helm uninstall "$release" --namespace "$ns" --no-hooks >/dev/null 2>&1

tool=flux ns=repro-flux-$$
release="${ns}"
kubectl create namespace "$ns" || exit 2
publish chart values.yaml && offer
token=step-$RANDOM
kubectl apply --namespace "$ns" --filename - <<<'{"apiVersion":"helm.toolkit.fluxcd.io/v2","kind":"HelmRelease","metadata":{"name":"'"${release}"'","annotations":{"reconcile.fluxcd.io/forceAt":"'"${token}"'","reconcile.fluxcd.io/requestedAt":"'"${token}"'"},"finalizers":["finalizers.fluxcd.io"]},"spec":{"chartRef":{"kind":"HelmChart","name":"'"${chart}"'"},"releaseName":"'"${release}"'","targetNamespace":"'"${ns}"'","storageNamespace":"'"${ns}"'","interval":"24h0m0s","timeout":"'"${timeout}"'s","valuesFrom":[{"kind":"Secret","name":"'"${chart}"'"}]}}' || exit 2
reconciled
ended install $?
kubectl patch --namespace "$ns" "helmrelease/$release" --type merge --patch '{"spec":{"suspend":true}}' >/dev/null 2>&1 &&
  kubectl delete --namespace "$ns" "helmrelease/$release" --timeout "${timeout}s" >/dev/null
echo "To clean up, delete the namespaces and the branches whose names start with repro- and end with -$$"
