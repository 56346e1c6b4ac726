// Package runtest lets a test use a session's cluster as a person at a terminal would.
package runtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/engine/argocd"
	"github.com/hookdiff/hookdiff/harness/internal/must"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Open opens a session that ends with the test.
func Open(t testing.TB, options run.Options) *run.Session {
	t.Helper()
	options.Progress = terminal.NewProgress(t.Output())
	session, err := run.Open(t.Context(), options, nil)
	t.Cleanup(func() { must.Do(session.Close()) })
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// Script returns a command whose helm, kubectl and argocd are the default versions, logged in to the session's cluster.
func Script(t testing.TB, session *run.Session, script string, args ...string) *exec.Cmd {
	t.Helper()
	pins, cache := tools.Pins(), must.Get(tools.NewCache(false, func(line string) { t.Log(line) }))
	path := os.Getenv("PATH")
	for _, program := range []string{
		must.Get(cache.Engine(t.Context(), trace.Helm, pins.Lines["helm@3"])),
		must.Get(cache.Engine(t.Context(), trace.ArgoCD, pins.Lines["argocd@2"])),
		must.Get(cache.Kubectl(t.Context(), pins.Kubernetes)),
	} {
		path = filepath.Dir(program) + ":" + path
	}
	kubeconfig, workspaceDir := session.Access()
	login := argocd.AccessFile(workspaceDir, "argocd-"+pins.Lines["argocd@2"])
	command := exec.Command("bash", append([]string{"-c", `. "$0" && exec "$@"`, login, script}, args...)...)
	command.Env = []string{"PATH=" + path, "HOME=" + t.TempDir(), "KUBECONFIG=" + kubeconfig}
	return command
}
