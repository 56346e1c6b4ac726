#!/usr/bin/env bash
# Usage: ./reproduce.sh GIT_URL
# Takes one chart through each tool in turn, and lists its objects after each step. Use a throwaway cluster.
# It needs kubectl; git, and a repository GIT_URL to which it may push new branches; helm; argocd, logged in to an Argo CD that can read GIT_URL.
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
# unstick: Argo CD has no deadline, and a sync that hangs refuses the next operation.
unstick() { argocd app terminate-op "$release" >/dev/null 2>&1 && argocd app wait "$release" --operation --timeout "$timeout" >/dev/null; }
gone() {
  for _ in $(seq "$timeout"); do argocd app get "$release" >/dev/null 2>&1 || return 0; sleep 1; done
  return 1
}
kinds=configmap,job,pod,serviceaccount

tool=helm ns=repro-helm-$$
release="${ns}"
kubectl create namespace "$ns" || exit 2
helm install "${release}" ./chart --values values.yaml --namespace "${ns}" --timeout "${timeout}"s
ended install $?
helm upgrade "${release}" ./chart --values values.yaml --namespace "${ns}" --timeout "${timeout}"s
ended upgrade $?
helm uninstall "${release}" --namespace "${ns}" --timeout "${timeout}"s
ended uninstall $?
helm uninstall "$release" --namespace "$ns" --no-hooks >/dev/null 2>&1
kubectl delete --ignore-not-found ClusterRole/adm
kubectl delete --ignore-not-found ClusterRoleBinding/adm

tool=argocd ns=repro-argocd-$$
release="${ns}"
kubectl create namespace "$ns" || exit 2
unstick
publish chart values.yaml
argocd app create --upsert --validate=false --file - <<<'{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"name":"'"${release}"'"},"spec":{"project":"default","source":{"repoURL":"'"${repo}"'","path":"chart","targetRevision":"'"${commit}"'","helm":{"valueFiles":["../values.yaml"]}},"destination":{"server":"https://kubernetes.default.svc","namespace":"'"${ns}"'"},"syncPolicy":{"syncOptions":["Validate=false"]}}}' || exit 2
argocd app sync "$release" --prune=true --timeout "$timeout" >/dev/null
ended install $?
unstick
publish chart values.yaml
argocd app create --upsert --validate=false --file - <<<'{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"name":"'"${release}"'"},"spec":{"project":"default","source":{"repoURL":"'"${repo}"'","path":"chart","targetRevision":"'"${commit}"'","helm":{"valueFiles":["../values.yaml"]}},"destination":{"server":"https://kubernetes.default.svc","namespace":"'"${ns}"'"},"syncPolicy":{"syncOptions":["Validate=false"]}}}' || exit 2
argocd app sync "$release" --prune=true --timeout "$timeout" >/dev/null
ended upgrade $?
unstick
argocd app get "$release" --refresh >/dev/null && argocd app delete "$release" --yes && gone
ended uninstall $?
unstick; argocd app delete "$release" --cascade=false --yes >/dev/null 2>&1
kubectl delete --ignore-not-found ClusterRole/adm
kubectl delete --ignore-not-found ClusterRoleBinding/adm
echo "To clean up, delete the namespaces and the branches whose names start with repro- and end with -$$"
