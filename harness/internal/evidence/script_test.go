package evidence

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine/argocd"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The script drives the real helm, kubectl and argocd CLIs, so this also shows that those give the outcomes that we record.
func TestTheScriptGivesTheRecordedOutcomes(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	names := []string{"hook-succeeded-scope", "unknown-delete-policy"}
	if os.Getenv("HOOKDIFF_SOAK") != "" {
		names = append(names, "install-hook-every-sync", "equal-weight-rbac", "webhook-rbac-lifetime")
	}
	pins, ctx := tools.Pins(), suite.Begin(func(string) {})
	session, err := run.Open(ctx, run.Options{Cluster: cluster.Embedded, Timeout: 8 * time.Second, Progress: terminal.NewProgress(t.Output())}, nil)
	t.Cleanup(func() { must(0, session.Close()) })
	must(0, err)
	kubeconfig, workspaceDir := session.Access()
	cache := must(tools.NewCache(false, func(line string) { t.Log(line) }))
	path := os.Getenv("PATH")
	for _, program := range []string{
		must(cache.Engine(ctx, trace.Helm, pins.Lines["helm@3"])), must(cache.Engine(ctx, trace.ArgoCD, pins.Lines["argocd@2"])), must(cache.Kubectl(ctx, pins.Kubernetes)),
	} {
		path = filepath.Dir(program) + ":" + path
	}

	scenarios := must(scenario.OpenCatalogue(pins.Kubernetes).Select(names, nil))
	for _, s := range scenarios {
		recorded := must(session.Run([]*scenario.Scenario{s}))
		suite.Judge(recorded)
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			dir, repo := t.TempDir(), t.TempDir()
			must(0, Case{Scenario: s, Run: recorded, Project: trace.ArgoCD}.Write(dir))
			must(scenario.Load(os.DirFS(dir), ScenarioDir, ScenarioDir, pins.Kubernetes))
			issue := string(must(os.ReadFile(filepath.Join(dir, "issue.md"))))
			for _, part := range []string{"**Describe the bug**", "**To Reproduce**", "in 1 of 1 repeats", "argocd: v" + pins.Lines["argocd@2"], "host processes"} {
				if !strings.Contains(issue, part) {
					t.Errorf("the issue lacks %q", part)
				}
			}

			must(0, exec.Command("git", "init", "--quiet", "--bare", repo).Run())
			script := exec.Command("bash", "-c", `. "$0" && exec "$@"`, argocd.AccessFile(workspaceDir, "argocd@"+pins.Lines["argocd@2"]), filepath.Join(dir, "reproduce.sh"), "file://"+repo)
			script.Env = []string{"PATH=" + path, "HOME=" + t.TempDir(), "KUBECONFIG=" + kubeconfig, "TIMEOUT=30"}
			out := string(must(script.CombinedOutput()))
			var want []string
			for _, cell := range recorded.Cells {
				for _, step := range cell.Steps {
					want = append(want, "== "+trace.EngineName(cell.Engine)+" "+step.Label()+": "+map[bool]string{true: "succeeded", false: "did not succeed"}[step.Outcome == trace.Succeeded])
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
	step := scenario.Step{StepSpec: scenario.StepSpec{Op: trace.Install, Name: hostile, DeleteFirst: []trace.ID{"Job/RELEASE" + hostile}}}
	step.Values.Integers = []string{hostile + "=1"}
	dir := t.TempDir()
	for _, name := range []string{"kubectl", "helm", "git", "argocd"} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"), 0o755))
	}
	must(0, os.MkdirAll(filepath.Join(dir, "scenario/chart"), 0o755))
	must(0, os.WriteFile(filepath.Join(dir, "scenario/values.yaml"), nil, 0o644))
	must(0, os.WriteFile(filepath.Join(dir, "reproduce.sh"), []byte(Script(&scenario.Scenario{Steps: []scenario.Step{step}}, []StepFiles{{"chart", "values.yaml"}})), 0o755))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	out := string(must(exec.Command(filepath.Join(dir, "reproduce.sh"), "url").CombinedOutput()))
	if _, err := os.Stat(filepath.Join(dir, "scenario/pwned")); err == nil || !strings.Contains(out, "== argocd "+hostile+": succeeded") {
		t.Errorf("got\n%s", out)
	}
}
