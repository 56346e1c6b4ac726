package evidence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const scriptHead = `#!/usr/bin/env bash
# Takes one chart through its steps on the current cluster, which should be a throwaway one.
# Exits 1 while the bug is there, 0 once it is fixed, and 2 if it cannot tell.
# It needs %s.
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
    [[ $object == "$2" || ($2 == *'*' && $object == "${2%%'*'}"*) ]] || continue
    case $1:$type:$marked in created:ADDED:* | deleted:DELETED:* | deleted:*:?*) echo "$revision" ;; esac
    case $1:$count in succeeded:succeeded=?*) echo "$revision" ;; esac
  done
}
before() {
  local first second
  first=$(when "$1" "$2" | head -n 1) second=$(when "$3" "$4" | head -n 1)
  [ -n "$first" ] && [ -n "$second" ] && [ "$first" -lt "$second" ]
}`

const tryAgain = `if [ "${TRY:-1}" -lt 10 ]; then
  echo "The bug is a race, and did not show in try ${TRY:-1} of 10."
  let_go
  TRY=$((${TRY:-1} + 1)) "$PWD/../reproduce.sh"
  exit
fi`

// scriptWithHookdiff is for a bug that needs our proxy or our record.
const scriptWithHookdiff = `#!/usr/bin/env bash
# Usage: ./reproduce.sh PROGRAM [FLAGS OF hookdiff compare]
# It needs hookdiff, which holds your build of the tool against a release whose behaviour is known.
# Exits 1 while the bug is there, 0 once it is not, and 2 if it cannot tell.
[ $# -gt 0 ] || { echo "usage: reproduce.sh PROGRAM" >&2 && exit 2; }
hookdiff compare %s %s="$1" "$(dirname "$0")/scenario" --timelines "${@:2}"
case $? in
  %d) echo "The bug is there." && exit 1 ;;
  %d) echo "The bug is not there." && exit 0 ;;
  *) exit 2 ;;
esac
`

// comparingScript holds the reader's build against the faulty release or, if only a build of the user's has the bug, against a sound one.
func comparingScript(bug symptom) string {
	known, withBug, without := bug.column.Released(), fault.ExitOK, fault.ExitUnexpected
	if bug.column.IsLocal() && bug.sound.Tool == bug.column.Tool && !bug.sound.IsLocal() {
		known, withBug, without = bug.sound, without, withBug
	}
	build := trace.Column{Tool: bug.column.Tool, Settings: bug.column.Settings}
	return fmt.Sprintf(scriptWithHookdiff, engine.Quote(known.String()), engine.Quote(build.String()), withBug, without)
}

// needsHookdiff is true if no shell can see the symptom, or the scenario needs our proxy or our post-renderer.
func needsHookdiff(s *scenario.Scenario, bug symptom) bool {
	return bug.test == "" || slices.ContainsFunc(s.Steps, func(step scenario.Step) bool {
		return step.Fault != nil || step.Attempts > 1 || slices.Contains(step.Helm.Flags, spec.PostRenderFlag)
	})
}

// toolsOf returns the descriptor of each tool among the columns, once.
func toolsOf(columns []trace.Column) []engine.Tool {
	return slices.DeleteFunc(slices.Clone(engines.All), func(tool engine.Tool) bool {
		return !slices.ContainsFunc(columns, func(column trace.Column) bool { return column.Tool == tool.Name })
	})
}

// performers lists the columns that do the scenario's steps under one column.
func performers(s *scenario.Scenario, column trace.Column) (columns []trace.Column) {
	for _, step := range s.Steps {
		if step.IsByOther(column) {
			columns = append(columns, step.By)
		} else {
			columns = append(columns, column)
		}
	}
	return columns
}

func scriptNeeds(columns []trace.Column) string {
	needs := []string{"kubectl"}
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
	bug      symptom
}

func (w *scriptWriter) line(text string) {
	if text != "" {
		w.WriteString(text + "\n")
	}
}

// script looks for the bug with nothing of ours, where a shell can. The tool's version is whichever the reader has.
func script(s *scenario.Scenario, files []StepFiles, bug symptom, pace engine.Pace) string {
	if needsHookdiff(s, bug) {
		return comparingScript(bug)
	}
	w := &scriptWriter{scenario: s, files: files, pace: pace, bug: bug}
	all := performers(s, bug.column)
	w.line(fmt.Sprintf(scriptHead, scriptNeeds(all)))
	for _, tool := range toolsOf(all) {
		w.line(tool.Script.Functions)
	}
	w.letGo()
	w.begin()
	w.steps(all)
	if !bug.cell.Steps[bug.step].Broke() && len(bug.objects) > 0 {
		w.line(`[ "$status" = 0 ] || unlike`)
	}
	w.line(fmt.Sprintf("if %s; then\n  echo %s\n  exit 1\nfi", bug.test, engine.Quote("The bug is there. "+bug.words())))
	if bug.isRace {
		w.line(tryAgain)
	}
	w.line(`echo "The bug is not there."`)
	return w.String()
}

// letGo defines what runs last. What has no namespace would be in the next run's way.
func (w *scriptWriter) letGo() {
	s, end := w.scenario, engines.Named(w.bug.column.Tool).Script.End
	w.line("let_go() {")
	var releases []scenario.Release
	for _, step := range s.Steps {
		if !slices.Contains(releases, step.Release) {
			releases = append(releases, step.Release)
			w.line(w.onRelease(step.Release, end))
		}
	}
	for _, d := range s.Documents {
		if d.Namespace == "" && d.Name != "" && !s.IsUsers() {
			w.line("kubectl delete --ignore-not-found --wait=false " + engine.Quote(engine.WithRelease(string(s.Namer().Object(d.Object)))))
		}
	}
	w.line("}\n")
}

func (w *scriptWriter) begin() {
	s, release := w.scenario, engine.Variable("ns")
	if s.IsUsers() {
		release = s.Home().Name
	}
	w.line("release=" + engine.Quote(release))
	w.line(`kubectl create namespace "$ns" || exit 2`)
	if len(s.Setup) > 0 {
		w.line(`kubectl apply --server-side --field-manager setup --namespace "$ns" --filename ` + setupFile + " || exit 2")
	}
	w.line(engines.Named(w.bug.column.Tool).Script.Begin(s.Spec.Installer == spec.NamespaceAdmin))
}

// steps goes as far as the one that has the symptom.
func (w *scriptWriter) steps(performers []trace.Column) {
	s := w.scenario
	groups := map[trace.ID]string{}
	for _, d := range s.Documents {
		groups[s.Namer().Object(d.Object)] = d.Content.GroupVersionKind().Group
	}
	requests, deployed := map[scenario.Release][]engine.Request{}, map[scenario.Release]StepFiles{}
	for i, step := range s.Steps[:w.bug.step+1] {
		request, earlier, before := engine.NewRequest(step), requests[step.Release], deployed[step.Release]
		request.TakesOver = len(earlier) > 0 && !trace.ToolNamed(performers[i-1].Tool).RunsHelm
		requests[step.Release], deployed[step.Release] = append(earlier, request), w.files[i]
		recorded := w.bug.cell.Steps[i]
		if recorded.Outcome == trace.Unsupported {
			continue
		}
		if i == w.bug.step {
			w.follow()
		}
		w.step(engines.Named(performers[i].Tool).Script, step, engine.ScriptStep{
			Request:        request,
			Earlier:        earlier,
			Column:         performers[i],
			Pace:           w.pace,
			ChartDir:       w.files[i].Chart,
			ValuesFile:     w.files[i].Values,
			Changed:        len(earlier) > 0 && w.files[i] != before,
			NamespaceAdmin: s.Spec.Installer == spec.NamespaceAdmin,
			Groups:         groups,
		})
		switch {
		case i == w.bug.step:
			w.line("# The last events are still on their way.\nsleep 2")
		case recorded.Broke():
			w.line(`[ "$status" != 0 ] || unlike`)
		default:
			w.line(`[ "$status" = 0 ] || unlike`)
		}
	}
}

// follow watches the kinds of the symptom's objects.
func (w *scriptWriter) follow() {
	var watches []string
	for _, id := range w.bug.objects {
		watches = append(watches, "follow "+engine.Quote(id.Kind(), namespaceOf(id)))
	}
	if len(watches) > 0 {
		w.line(strings.Join(slices.Compact(watches), "\n") + "\n# A watch takes a moment to open.\nsleep 2")
	}
}

func (w *scriptWriter) step(script engine.Script, step scenario.Step, given engine.ScriptStep) {
	for _, id := range step.DeleteFirst {
		w.line("kubectl delete " + objectArguments(id))
	}
	command := script.Step(given)
	condition, err := claim.Parse(step.InterruptWhen)
	interrupted := err == nil && len(condition.Objects) > 0
	if interrupted {
		command += fmt.Sprintf(" &\nkubectl wait --for=create %s && sleep 3 && %s\nwait $!", objectArguments(condition.Objects[0]), script.Interrupt)
	}
	w.line("began=$SECONDS")
	w.line(w.onRelease(step.Release, command))
	w.line("ended " + engine.Quote(step.Label()) + " $?")
}

// isOther is true of a second release in a written scenario.
func (w *scriptWriter) isOther(release scenario.Release) bool {
	return !w.scenario.IsUsers() && release != w.scenario.Home()
}

// onRelease lets $release name another release than the first while the commands run, and keeps their status.
func (w *scriptWriter) onRelease(release scenario.Release, commands string) string {
	if commands == "" || !w.isOther(release) {
		return commands
	}
	return fmt.Sprintf("release=%s\n%s\nstatus=$? release=$ns\n(exit $status)", engine.Quote(release.In(engine.Variable("ns")).Name), commands)
}

func namespaceOf(id trace.ID) string {
	if parts := strings.Split(string(id), "/"); len(parts) == 3 {
		return engine.WithRelease(parts[1])
	}
	return engine.Variable("ns")
}

// objectArguments turns an ID into kubectl's arguments.
func objectArguments(id trace.ID) string {
	return engine.Quote("--namespace", namespaceOf(id), engine.WithRelease(id.Kind()+"/"+id.Name()))
}
