package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const scriptHead = `#!/usr/bin/env bash
# Usage: ./reproduce.sh GIT_URL
# Takes one chart through each tool in turn, and lists its objects after each step. Use a throwaway cluster.
# It needs %s.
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
}`

// scriptWithFault needs our proxy, since no shell can strike between two writes of a tool.
const scriptWithFault = `#!/usr/bin/env bash
# Usage: ./reproduce.sh [FLAGS OF hookdiff run]
# Takes one chart through each tool on a throwaway cluster, with the fault that scenario/scenario.yaml names.
# It needs hookdiff, whose proxy puts the fault in. --engine helm=PATH tries a build of your own.
exec hookdiff run "$(dirname "$0")/scenario" --engine %s --timelines "$@"
`

func needsProxy(s *scenario.Scenario) bool {
	return slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Fault != nil || step.Attempts > 1 })
}

// toolsOf returns the descriptor of each tool among the columns, once.
func toolsOf(columns []trace.Column) []engine.Tool {
	return slices.DeleteFunc(slices.Clone(engines.All), func(tool engine.Tool) bool {
		return !slices.ContainsFunc(columns, func(column trace.Column) bool { return column.Tool == tool.Name })
	})
}

func scriptNeeds(columns []trace.Column) string {
	needs := []string{"kubectl", "git, and a repository GIT_URL to which it may push new branches"}
	for _, tool := range toolsOf(columns) {
		needs = append(needs, tool.Script.Needs)
	}
	return strings.Join(needs, "; ")
}

// scriptWriter quotes every word that comes from a chart or a scenario.
type scriptWriter struct {
	strings.Builder
	scenario *scenario.Scenario
	files    []StepFiles
	pace     engine.Pace
}

func (w *scriptWriter) line(text string) {
	if text != "" {
		w.WriteString(text + "\n")
	}
}

// Script reproduces the scenario with nothing of ours, once for each tool and its settings. The versions are whichever the reader has.
func Script(s *scenario.Scenario, files []StepFiles, columns []trace.Column, pace engine.Pace) string {
	if needsProxy(s) {
		return fmt.Sprintf(scriptWithFault, engine.Quote(strings.Join(trace.Names(columns), ",")))
	}
	w := &scriptWriter{scenario: s, files: files, pace: pace}
	all := slices.Clone(columns)
	for _, step := range s.Steps {
		all = append(all, step.By)
	}
	w.line(fmt.Sprintf(scriptHead, scriptNeeds(all)))
	for _, tool := range toolsOf(all) {
		w.line(tool.Script.Functions)
	}
	kinds := []string{"pod"}
	for _, d := range s.Documents {
		if d.Namespace != "" && !d.IsCustom() {
			kinds = append(kinds, strings.ToLower(d.Kind))
		}
	}
	slices.Sort(kinds)
	w.line("kinds=" + engine.Quote(strings.Join(slices.Compact(kinds), ",")))

	var written []trace.Column
	for _, column := range columns {
		column.Version = ""
		if !slices.Contains(written, column) {
			w.column(column)
			written = append(written, column)
		}
	}
	w.line(`echo "To clean up, delete the namespaces and the branches whose names start with repro- and end with -$$"`)
	return w.String()
}

func (w *scriptWriter) column(column trace.Column) {
	s, tool := w.scenario, engines.Named(column.Tool)
	namespaceAdmin := s.Spec.Installer == spec.NamespaceAdmin
	release := engine.Variable("ns")
	if s.IsUsers() {
		release = s.Home().Name
	}
	w.line(fmt.Sprintf("\ntool=%s ns=repro-%s-$$", column, strings.ReplaceAll(column.String(), "+", "-")))
	w.line("release=" + engine.Quote(release))
	w.line(`kubectl create namespace "$ns" || exit 2`)
	if len(s.Setup) > 0 {
		w.line(`kubectl apply --server-side --field-manager setup --namespace "$ns" --filename ` + setupFile)
	}
	w.line(tool.Script.Begin(namespaceAdmin))
	groups := map[trace.ID]string{}
	for _, d := range s.Documents {
		groups[s.Namer().Object(d.Object)] = d.Content.GroupVersionKind().Group
	}
	requests, deployed := map[scenario.Release][]engine.Request{}, map[scenario.Release]StepFiles{}
	var others []scenario.Release
	for i, step := range s.Steps {
		request, earlier, before := engine.NewRequest(step), requests[step.Release], deployed[step.Release]
		request.TakesOver = len(earlier) > 0 && !trace.ToolNamed(cmp.Or(s.Steps[i-1].By.Tool, column.Tool)).RunsHelm
		requests[step.Release], deployed[step.Release] = append(earlier, request), w.files[i]
		performer := column
		if step.IsByOther(column) {
			performer = step.By
		}
		by := engines.Named(performer.Tool)
		if !slices.Contains(by.Steps, request.Op) {
			continue
		}
		if w.isOther(step.Release) && !slices.Contains(others, step.Release) {
			others = append(others, step.Release)
		}
		w.step(by.Script, step, engine.ScriptStep{
			Request:        request,
			Earlier:        earlier,
			Column:         performer,
			Pace:           w.pace,
			ChartDir:       w.files[i].Chart,
			ValuesFile:     w.files[i].Values,
			Changed:        len(earlier) > 0 && w.files[i] != before,
			NamespaceAdmin: namespaceAdmin,
			Groups:         groups,
		})
	}
	for _, other := range others {
		w.line(w.onRelease(other, tool.Script.End))
	}
	w.line(tool.Script.End)
	// What has no namespace would be in the next column's way.
	for _, d := range s.Documents {
		if d.Namespace == "" && d.Name != "" {
			w.line("kubectl delete --ignore-not-found " + engine.Quote(engine.WithRelease(string(s.Namer().Object(d.Object)))))
		}
	}
}

func (w *scriptWriter) step(script engine.Script, step scenario.Step, given engine.ScriptStep) {
	for _, id := range step.DeleteFirst {
		w.line("kubectl delete " + objectArguments(id))
	}
	command := script.Step(given)
	condition, err := claim.Parse(step.InterruptWhen)
	interrupted := err == nil && len(condition.Objects) > 0
	if command == "" || (interrupted && script.Interrupt == "") {
		return
	}
	if interrupted {
		command += fmt.Sprintf(" &\nkubectl wait --for=create %s && sleep 3 && %s\nwait $!", objectArguments(condition.Objects[0]), script.Interrupt)
	}
	w.line(w.onRelease(step.Release, command))
	w.line("ended " + engine.Quote(step.Label()) + " $?")
}

// isOther is true of a second release in a written scenario.
func (w *scriptWriter) isOther(release scenario.Release) bool {
	return !w.scenario.IsUsers() && release != w.scenario.Home()
}

// onRelease runs commands in a subshell in which $release names another release than the first.
func (w *scriptWriter) onRelease(release scenario.Release, commands string) string {
	if commands == "" || !w.isOther(release) {
		return commands
	}
	return fmt.Sprintf("(\nrelease=%s\n%s\n)", engine.Quote(release.In(engine.Variable("ns")).Name), commands)
}

// objectArguments turns an ID into kubectl's arguments.
func objectArguments(id trace.ID) string {
	namespace := engine.Variable("ns")
	if parts := strings.Split(string(id), "/"); len(parts) == 3 {
		namespace = engine.WithRelease(parts[1])
	}
	return engine.Quote("--namespace", namespace, engine.WithRelease(id.Kind()+"/"+id.Name()))
}
