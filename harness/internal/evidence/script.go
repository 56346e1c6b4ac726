package evidence

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/hookdiff/hookdiff/harness/internal/claim"
	"github.com/hookdiff/hookdiff/harness/internal/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

const scriptHead = `#!/usr/bin/env bash
# Usage: ./reproduce.sh GIT_URL
# Takes one chart through Helm and then Argo CD, and lists its objects after each step. Use a throwaway cluster.
# kubectl and argocd must be logged in. It pushes one new branch to GIT_URL, which Argo CD must be able to read.
set -u
repo=${1:?usage: reproduce.sh GIT_URL}
cd "$(dirname "$0")/scenario" || exit 2
timeout=${TIMEOUT:-60}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# ended STEP STATUS. A new UID under an old name means that the object was recreated.
ended() {
  if [ "$2" = 0 ]; then echo "== $tool $1: succeeded"; else echo "== $tool $1: did not succeed"; fi
  kubectl get --namespace "$ns" "$kinds" --output custom-columns=KIND:.kind,NAME:.metadata.name,UID:.metadata.uid
}
# publish CHART VALUES
publish() {
  rm -rf "$work/chart" && cp -R "$1" "$work/chart" && cp "$2" "$work/values.yaml" && git -C "$work" add --all --force &&
    git -C "$work" -c user.name=repro -c user.email=repro@example.invalid commit --quiet --allow-empty --message step &&
    git -C "$work" push --quiet "$repo" "HEAD:refs/heads/$ns" || exit 2
  argocd app create "$release" --upsert --validate=false --repo "$repo" --revision "$(git -C "$work" rev-parse HEAD)" --path chart \
    --values /values.yaml --dest-server https://kubernetes.default.svc --dest-namespace "$ns" "${@:3}" || exit 2
}
# unstick: Argo CD has no deadline, and a sync that hangs refuses the next operation.
unstick() { argocd app terminate-op "$release" >/dev/null 2>&1 && argocd app wait "$release" --operation --timeout "$timeout" >/dev/null; }
gone() {
  for _ in $(seq "$timeout"); do argocd app get "$release" >/dev/null 2>&1 || return 0; sleep 1; done
  return 1
}
`

// scriptWriter quotes every word that comes from a chart or a scenario.
type scriptWriter struct {
	strings.Builder
	s *scenario.Scenario
}

func (w *scriptWriter) linef(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// object turns an ID into kubectl's arguments.
func object(id trace.ID) string {
	parts, namespace := strings.Split(string(id), "/"), `"$ns"`
	if len(parts) == 3 {
		namespace = shellescape.Quote(parts[1])
	}
	return fmt.Sprintf("--namespace %s %s", namespace, withRelease(parts[0]+"/"+parts[len(parts)-1]))
}

func withRelease(text string) string {
	parts := strings.Split(text, trace.ReleasePlaceholder)
	for i := range parts {
		parts[i] = shellescape.Quote(parts[i])
	}
	return strings.Join(parts, `"$release"`)
}

// Script reproduces the scenario with nothing of ours.
func Script(s *scenario.Scenario, files []StepFiles) string {
	w := &scriptWriter{s: s}
	w.WriteString(scriptHead)
	var kinds []string
	for _, d := range s.Documents {
		if d.Namespace != "" && !d.IsCustom() {
			kinds = append(kinds, strings.ToLower(d.Kind))
		}
	}
	slices.Sort(kinds)
	w.linef("kinds=%s", shellescape.Quote(strings.Join(slices.Compact(append(kinds, "pod")), ",")))

	w.begin(trace.Helm)
	as := ""
	if s.Spec.Installer == spec.NamespaceAdmin {
		w.linef(`kubectl create rolebinding installer --namespace "$ns" --clusterrole admin --user installer`)
		as = " --kube-as-user installer"
	}
	for i, step := range s.Steps {
		w.step(step, w.helmCommand(step, files[i])+as, `kill -TERM $!`)
	}
	w.linef(`helm uninstall "$release" --namespace "$ns" --no-hooks >/dev/null 2>&1`)
	w.removeShared()

	w.begin(trace.ArgoCD)
	if as != "" {
		w.linef(`echo "Argo CD acts with its own rights here. The recording gave it only those of the namespace's admin."`)
	}
	w.linef(`git init --quiet "$work"`)
	for i, step := range s.Steps {
		if step.Op != trace.Test {
			changed := i > 0 && files[i] != files[i-1]
			w.step(step, w.argoCommand(step, files[i], changed), "unstick")
		}
	}
	w.linef(`echo "To clean up: argocd app delete $release; kubectl delete namespace repro-helm-$$ $ns; and delete the branch $ns"`)
	return w.String()
}

func (w *scriptWriter) begin(tool string) {
	release := "$ns"
	if w.s.Release != "" {
		release = shellescape.Quote(w.s.Release)
	}
	w.linef("\ntool=%[1]s ns=repro-%[1]s-$$\nrelease=%[2]s\nkubectl create namespace \"$ns\" || exit 2", tool, release)
	if len(w.s.Setup) > 0 {
		w.linef(`kubectl apply --server-side --field-manager setup --namespace "$ns" --filename %s`, setupFile)
	}
}

// removeShared takes Helm's cluster-scoped leftovers out of Argo CD's way.
func (w *scriptWriter) removeShared() {
	for _, d := range w.s.Documents {
		if d.Namespace == "" && d.Name != "" {
			w.linef("kubectl delete --ignore-not-found %s", withRelease(string(w.s.Namer().Object(d.Object))))
		}
	}
}

func (w *scriptWriter) step(step scenario.Step, command, interrupt string) {
	for _, id := range step.DeleteFirst {
		w.linef("kubectl delete %s", object(id))
	}
	if condition, err := claim.Parse(step.InterruptWhen); err == nil && len(condition.Objects) > 0 {
		command = fmt.Sprintf("%s &\nkubectl wait --for=create %s && sleep 3 && %s\nwait $!", command, object(condition.Objects[0]), interrupt)
	}
	w.linef("%s\nended %s $?", command, shellescape.Quote(step.Label()))
}

func (w *scriptWriter) helmCommand(step scenario.Step, files StepFiles) string {
	command := fmt.Sprintf(`helm %s "$release" --namespace "$ns" --timeout "${timeout}s"`, step.Op)
	var words []string
	if step.Op == trace.Install || step.Op == trace.Upgrade {
		words = []string{"./" + files.Chart, "--values", files.Values}
		for _, setting := range step.Values.Integers {
			words = append(words, "--set", setting)
		}
	}
	// Helm 4 still takes Helm 3's names for the flags.
	return strings.TrimSpace(command + " " + shellescape.QuoteCommand(append(words, helm.Flags("3.", step.Helm)...)))
}

func (w *scriptWriter) argoCommand(step scenario.Step, files StepFiles, changed bool) string {
	options, appFlags := step.ArgoCD, []string{files.Chart, files.Values}
	for _, setting := range step.Values.Integers {
		appFlags = append(appFlags, "--helm-set", setting)
	}
	if options.ServerSideApply {
		appFlags = append(appFlags, "--sync-option", "ServerSideApply=true")
	}
	const wait = `--timeout "$timeout" >/dev/null`
	publish, prune := "unstick\npublish "+shellescape.QuoteCommand(appFlags), fmt.Sprintf("--prune=%t", options.Prunes())
	switch {
	case step.Op == trace.Uninstall:
		if !changed {
			publish = "unstick"
		}
		return publish + "\n" + `argocd app get "$release" --refresh >/dev/null && argocd app delete "$release" --yes && gone`
	case step.Op == trace.Rollback:
		return "unstick\n" + `argocd app rollback "$release" ` + prune + " " + wait
	case options.Sync == spec.SyncSelfHeal:
		return `argocd app set "$release" --sync-policy automated --self-heal && sleep 10 && argocd app wait "$release" --operation --sync ` + wait
	case options.Sync == spec.SyncAutomated:
		return publish + " --sync-policy automated --auto-prune\n" + `sleep 5 && argocd app wait "$release" --operation --sync ` + wait
	case options.Sync == spec.SyncPatch:
		return publish + "\n" + `kubectl patch application "$release" --namespace "${ARGOCD_NAMESPACE:-argocd}" --type merge --patch '{"operation":{"sync":{"prune":true}}}' && argocd app wait "$release" --operation ` + wait
	}
	sync := `argocd app sync "$release" ` + prune
	if options.Retry > 0 {
		sync += fmt.Sprintf(" --retry-limit %d", options.Retry)
	}
	for _, d := range w.s.Documents {
		if slices.Contains(options.Resources, w.s.Namer().Object(d.Object)) {
			sync += " --resource " + withRelease(d.Content.GroupVersionKind().Group+":"+d.Kind+":"+w.s.Namer().Text(d.Name))
		}
	}
	return publish + "\n" + sync + " " + wait
}
