// Package trialtest lets a test use a session's cluster as a person at a terminal would.
package trialtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Open opens a session that ends with the test.
func Open(t testing.TB, options trial.Options) *run.Session {
	t.Helper()
	options.Progress = terminal.NewProgress(t.Output())
	session, err := options.Open(t.Context(), nil)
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
	programs := []string{must.Get(cache.Kubectl(t.Context(), pins.Kubernetes))}
	kubeconfig, workspaceDir := session.Access()
	logins := ""
	for _, choice := range must.Get(engines.Parse(nil)) {
		programs = append(programs, filepath.Join(cache.Dir, engines.Named(choice.Tool).Entries(choice.Version)[0], choice.Tool))
		if login, err := os.ReadFile(engine.AccessFile(workspaceDir, engine.SiteName(choice.Column))); err == nil {
			logins += string(login)
		}
	}
	for _, program := range programs {
		path = filepath.Dir(program) + ":" + path
	}
	command := exec.Command("bash", append([]string{"-c", logins + `exec "$0" "$@"`, script}, args...)...)
	command.Env = []string{"PATH=" + path, "HOME=" + t.TempDir(), "KUBECONFIG=" + kubeconfig}
	return command
}
