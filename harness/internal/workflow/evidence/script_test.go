package evidence

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial/trialtest"
)

// The script drives the real helm, kubectl and argocd CLIs, so this also shows that those do what we record.
func TestTheScriptExitsWithWhetherTheBugIsThere(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	projects := map[string]string{"hook-succeeded-scope": "helm", "unknown-delete-policy": "argocd"}
	if os.Getenv("HOOKDIFF_SOAK") != "" {
		maps.Copy(projects, map[string]string{"install-hook-every-sync": "argocd", "object-moves-between-releases": "helm", "event-letter-case": "argocd"})
	}
	session := trialtest.Open(t, trial.Options{Cluster: results.EmbeddedCluster, Timeout: 8 * time.Second})
	renderers := charttest.Renderers()
	for _, s := range must.Get(catalogue.Open(renderers).Select(t.Context(), slices.Collect(maps.Keys(projects)), nil)) {
		recorded := must.Get(session.Run([]*scenario.Scenario{s}, 1, 1))
		judge.Scenarios(recorded)
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			c := Case{Scenario: s, Result: &results.ScenarioRun{Run: *recorded}, Project: projects[s.Name]}
			must.Do(c.Write(dir))
			saved := must.Get(catalogue.Load(t.Context(), os.DirFS(dir), scenarioDir, scenarioDir, renderers))
			issue := string(must.Get(os.ReadFile(filepath.Join(dir, "issue.md"))))
			for _, part := range []string{"in 1 of 1 repeats", "argocd: v" + tools.Pins().Lines["argocd@2"], "host processes", "./reproduce.sh\n"} {
				if !strings.Contains(issue, part) {
					t.Errorf("the issue lacks %q", part)
				}
			}
			expectExit := func(code int, words string) {
				command := trialtest.Script(t, session, filepath.Join(dir, "reproduce.sh"))
				command.Env = append(command.Env, "TIMEOUT=30")
				if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != code || !strings.Contains(string(out), words) {
					t.Errorf("want exit %d with %q, got %d after\n%s", code, words, command.ProcessState.ExitCode(), out)
				}
			}
			bug := c.symptom()
			expectExit(1, "The bug is there. "+bug.words())

			// The tool that does otherwise stands in for a fixed release.
			bug.column = bug.sound
			var files []StepFiles
			for _, step := range saved.Spec.Steps {
				files = append(files, StepFiles{step.Chart, step.Values})
			}
			must.Do(os.WriteFile(filepath.Join(dir, "reproduce.sh"), []byte(script(s, files, bug, engine.Pace{})), 0o755))
			if sound := c.cells(bug.column)[0].Steps; !slices.ContainsFunc(sound, trace.Step.Broke) {
				expectExit(0, "The bug is not there.")
			}
		})
	}
}

func TestAScenariosTextStaysTextInTheScript(t *testing.T) {
	const hostile = "a'; touch pwned; $(touch pwned) `touch pwned`\n#"
	id := trace.ID("Job/RELEASE" + hostile)
	step := scenario.Step{StepSpec: spec.StepSpec{Op: trace.Install, Name: hostile, DeleteFirst: []trace.ID{id}}}
	step.Values.Integers = []string{hostile + "=1"}
	step.Values.YAML = []byte("password: marked-value\n")
	dir := t.TempDir()
	for _, name := range []string{"kubectl", "helm", "argocd", "sleep"} {
		must.Do(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\ncase $1 in exec) cat >/dev/null; esac"), 0o755))
	}
	must.Do(os.MkdirAll(filepath.Join(dir, "scenario/chart"), 0o755))
	must.Do(os.WriteFile(filepath.Join(dir, "scenario/values.yaml"), nil, 0o644))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	for _, column := range engines.Pinned() {
		bug := symptom{column: column, cell: trace.Cell{Steps: []trace.Step{{Name: hostile}}}, sign: signsOfObject(id)[0]}
		text := script(&scenario.Scenario{Steps: []scenario.Step{step}}, []StepFiles{{"chart", "values.yaml"}}, bug, engine.Pace{})
		if strings.Contains(text, "marked-value") {
			t.Error("the script holds a value")
		}
		must.Do(os.WriteFile(filepath.Join(dir, "reproduce.sh"), []byte(text), 0o755))
		out, _ := exec.Command(filepath.Join(dir, "reproduce.sh")).CombinedOutput()
		if _, err := os.Stat(filepath.Join(dir, "scenario/pwned")); err == nil || !strings.Contains(string(out), "The bug is there. "+bug.words()) {
			t.Errorf("%s: got\n%s", column, out)
		}
	}
}

func TestARaceIsToldByARepeatThatHasIt(t *testing.T) {
	s := must.Get(catalogue.Open(charttest.Renderers()).Select(t.Context(), []string{"flux-failed-hook-ttl-zero"}, nil))[0]
	flux := engine.PinnedLines("flux")[0]
	recorded := &results.ScenarioRun{Run: results.Run{Scenarios: []results.Scenario{{Name: s.Name, Spec: s.Spec}}}}
	recorded.Columns = []trace.Column{flux}
	for i, outcome := range []trace.Outcome{trace.Failed, trace.Succeeded, trace.Failed} {
		steps := []trace.Step{{Op: trace.Install, Outcome: outcome}}
		recorded.Cells = append(recorded.Cells, trace.Cell{Scenario: s.Name, Column: flux, Repeat: i + 1, Steps: steps})
	}
	c := Case{Scenario: s, Result: recorded, Project: "flux"}
	bug := c.symptom()
	told := c.seen(bug) + c.timelines() + script(s, []StepFiles{{"chart", "values.yaml"}}, bug, engine.Pace{})
	for _, part := range []string{"in 1 of 3 repeats: The install succeeds", "install (): succeeded", tryAgain} {
		if !strings.Contains(told, part) {
			t.Errorf("%q is not in\n%s", part, told)
		}
	}
}
