#!/usr/bin/env bash
# Takes one chart through its steps on the current cluster, which should be a throwaway one.
# Exits 1 while the bug is there, 0 once it is fixed, and 2 if it cannot tell.
# It needs kubectl; git, and argocd, logged in to an Argo CD that runs in this cluster or on this machine.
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
# publish CHART VALUES commits both, and copies the repository into each repo-server that runs as a Pod, so that no remote is needed.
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
}
let_go() {
unstick; argocd app delete "$release" --cascade=false --yes >/dev/null 2>&1
kubectl delete --ignore-not-found --wait=false ClusterRole/adm
kubectl delete --ignore-not-found --wait=false ClusterRoleBinding/adm
}

release="${ns}"
kubectl create namespace "$ns" || exit 2
follow ConfigMap "${ns}"
# A watch takes a moment to open.
sleep 2
began=$SECONDS
unstick
publish chart values.yaml
argocd app create --upsert --validate=false --file - <<<'{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"name":"'"${release}"'"},"spec":{"project":"default","source":{"repoURL":"'"${repo}"'","path":"chart","targetRevision":"'"${commit}"'","helm":{"valueFiles":["../values.yaml"]}},"destination":{"server":"https://kubernetes.default.svc","namespace":"'"${ns}"'"},"syncPolicy":{"syncOptions":["Validate=false"]}}}' || exit 2
argocd app sync "$release" --prune=true --timeout "$timeout" >/dev/null
ended install $?
# The last events are still on their way.
sleep 2
if [ "$(when created ConfigMap/app | wc -l)" -eq 0 ]; then
  echo 'The bug is there. In the install, ConfigMap/app is never created.'
  exit 1
fi
if [ "${TRY:-1}" -lt 10 ]; then
  echo "The bug is a race, and did not show in try ${TRY:-1} of 10."
  let_go
  TRY=$((${TRY:-1} + 1)) "$PWD/../reproduce.sh"
  exit
fi
echo "The bug is not there."
