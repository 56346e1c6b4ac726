package evidence

import (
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

// The script drives the real helm, kubectl and argocd CLIs, so this also shows that those give the outcomes that we record.
func TestTheScriptGivesTheRecordedOutcomes(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	names := []string{"hook-succeeded-scope", "unknown-delete-policy"}
	if os.Getenv("HOOKDIFF_SOAK") != "" {
		names = append(names, "install-hook-every-sync", "object-moves-between-releases", "equal-weight-rbac", "webhook-rbac-lifetime")
	}
	pins, session := tools.Pins(), trialtest.Open(t, trial.Options{Cluster: results.EmbeddedCluster, Timeout: 8 * time.Second})
	renderers := charttest.Renderers()
	scenarios := must.Get(catalogue.Open(renderers).Select(t.Context(), names, nil))
	for _, s := range scenarios {
		recorded := must.Get(session.Run([]*scenario.Scenario{s}, 1, 1))
		judge.Scenarios(recorded)
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			dir, repo := t.TempDir(), t.TempDir()
			must.Do(Case{Scenario: s, Result: &results.ScenarioRun{Run: *recorded}, Project: "argocd"}.Write(dir))
			must.Get(catalogue.Load(t.Context(), os.DirFS(dir), scenarioDir, scenarioDir, renderers))
			issue := string(must.Get(os.ReadFile(filepath.Join(dir, "issue.md"))))
			for _, part := range []string{"**Describe the bug**", "**To Reproduce**", "in 1 of 1 repeats", "argocd: v" + pins.Lines["argocd@2"], "host processes"} {
				if !strings.Contains(issue, part) {
					t.Errorf("the issue lacks %q", part)
				}
			}

			must.Do(exec.Command("git", "init", "--quiet", "--bare", repo).Run())
			script := trialtest.Script(t, session, filepath.Join(dir, "reproduce.sh"), "file://"+repo)
			script.Env = append(script.Env, "TIMEOUT=30")
			out := string(must.Get(script.CombinedOutput()))
			var want []string
			for _, cell := range recorded.Cells {
				for _, step := range cell.Steps {
					want = append(want, "== "+cell.Column.Tool+" "+step.Label()+": "+map[bool]string{true: "succeeded", false: "did not succeed"}[step.Outcome == trace.Succeeded])
				}
			}
			if got := slices.DeleteFunc(strings.Split(out, "\n"), func(line string) bool { return !strings.HasPrefix(line, "== ") }); !slices.Equal(got, want) {
				t.Errorf("want %q in\n%s", want, out)
			}
		})
	}
}

func TestAScenariosTextStaysTextInTheScript(t *testing.T) {
	const hostile = "a'; touch pwned; $(touch pwned) `touch pwned`\n#"
	step := scenario.Step{StepSpec: spec.StepSpec{Op: trace.Install, Name: hostile, DeleteFirst: []trace.ID{"Job/RELEASE" + hostile}}}
	step.Values.Integers = []string{hostile + "=1"}
	step.Values.YAML = []byte("password: marked-value\n")
	if strings.Contains(Script(&scenario.Scenario{Steps: []scenario.Step{step}}, []StepFiles{{}}, engines.Pinned(), engine.Pace{}), "marked-value") {
		t.Error("the script holds a value")
	}
	dir := t.TempDir()
	for _, name := range []string{"kubectl", "helm", "git", "argocd"} {
		must.Do(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"), 0o755))
	}
	must.Do(os.MkdirAll(filepath.Join(dir, "scenario/chart"), 0o755))
	must.Do(os.WriteFile(filepath.Join(dir, "scenario/values.yaml"), nil, 0o644))
	must.Do(os.WriteFile(filepath.Join(dir, "reproduce.sh"), []byte(Script(&scenario.Scenario{Steps: []scenario.Step{step}}, []StepFiles{{"chart", "values.yaml"}}, engines.Pinned(), engine.Pace{})), 0o755))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	out := string(must.Get(exec.Command(filepath.Join(dir, "reproduce.sh"), "url").CombinedOutput()))
	if _, err := os.Stat(filepath.Join(dir, "scenario/pwned")); err == nil || !strings.Contains(out, "== argocd "+hostile+": succeeded") {
		t.Errorf("got\n%s", out)
	}
}
