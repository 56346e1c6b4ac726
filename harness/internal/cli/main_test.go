package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// The test binary is also the command, so that tests see real exit codes, signals and children.
func TestMain(m *testing.M) {
	if os.Getenv("HOOKDIFF_TEST_COMMAND") != "" || slices.Contains(os.Args, charts.WorkerCommand) || slices.Contains(os.Args, kustomize.WorkerCommand) {
		os.Exit(Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// user is someone outside the checkout, with a home and a temporary folder of their own.
type user struct {
	t               *testing.T
	dir, home, temp string
	// env is added to the little that every user has.
	env []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	return &user{t: t, dir: t.TempDir(), home: t.TempDir(), temp: t.TempDir()}
}

// newClusterUser gets the programs first, since a user with an empty home has no Go caches.
func newClusterUser(t *testing.T, moreEngines ...string) *user {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	fetch := exec.Command(must.Get(os.Executable()), "fetch", "--engine", strings.Join(slices.Concat(engines.Default(), engines.ForCheck(), moreEngines), ","))
	fetch.Env = append(os.Environ(), "HOOKDIFF_TEST_COMMAND=1")
	if out, err := fetch.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return newUser(t)
}

func inCheckout(parts ...string) string {
	return filepath.Join(catalogue.Checkout(), filepath.Join(parts...))
}

func (u *user) command(args ...string) *exec.Cmd {
	command := exec.Command(must.Get(os.Executable()), args...)
	command.Dir = u.dir
	command.Env = []string{"HOOKDIFF_TEST_COMMAND=1", "HOOKDIFF_CACHE=" + must.Get(tools.NewCache(false, nil)).Dir, "HOME=" + u.home, "TMPDIR=" + u.temp, "PATH=" + os.Getenv("PATH")}
	// Built with the race detector, the command then ends at a race, whatever it would have exited with.
	command.Env = append(command.Env, "GORACE=halt_on_error=1")
	command.Env = append(command.Env, u.env...)
	return command
}

// run fails the test unless the command exits with want, and returns all that it printed.
func (u *user) run(want int, args ...string) string {
	u.t.Helper()
	command := u.command(args...)
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != want {
		u.t.Fatalf("hookdiff %s: exit %d, want %d\n%s", strings.Join(args, " "), got, want, out)
	}
	return string(out)
}

// startUntil starts the command, and returns when it has printed a line with the text. wait gives its exit code and output.
func (u *user) startUntil(text string, args ...string) (process *os.Process, wait func() (int, string)) {
	u.t.Helper()
	command := u.command(args...)
	pipe := must.Get(command.StdoutPipe())
	command.Stderr = command.Stdout
	must.Do(command.Start())
	u.t.Cleanup(func() { _ = command.Process.Kill() })
	var out bytes.Buffer
	reader := bufio.NewReader(io.TeeReader(pipe, &out))
	for line := ""; !strings.Contains(line, text); {
		var err error
		if line, err = reader.ReadString('\n'); err != nil {
			u.t.Fatalf("it ended before %q:\n%s", text, out.String())
		}
	}
	return command.Process, func() (int, string) {
		_, _ = io.Copy(io.Discard, reader)
		_ = command.Wait()
		return command.ProcessState.ExitCode(), out.String()
	}
}

func (u *user) write(name, text string) {
	must.Do(os.MkdirAll(filepath.Dir(filepath.Join(u.dir, name)), 0o755))
	must.Do(os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o644))
}

const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}"

// writeChart makes a chart called c with one template.
func (u *user) writeChart(dir, template string) {
	u.write(dir+"/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n")
	u.write(dir+"/templates/t.yaml", template)
}

func (u *user) read(name string) string {
	return string(must.Get(os.ReadFile(filepath.Join(u.dir, name))))
}

func (u *user) result(dir string) results.Result {
	return must.Get(results.Read(filepath.Join(u.dir, dir)))
}

// results is judged afresh, since a saved repository has no matrix for each release.
func (u *user) results(dir string) *results.Run {
	result := u.result(dir)
	trial.Judge(result)
	return result.Whole()
}

func (u *user) findings(dir string) []results.Finding { return results.FindingsOf(u.result(dir)) }

func (u *user) copyScenario(name string) {
	must.Do(os.CopyFS(filepath.Join(u.dir, "mine", name), os.DirFS(inCheckout("scenarios", name))))
}

func expectText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

// git runs in the user's folder, with no settings but an author.
func (u *user) git(args ...string) {
	u.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=user", "-c", "user.email=user@example.com"}, args...)...)
	command.Dir = u.dir
	command.Env = []string{"HOME=" + u.home, "PATH=" + os.Getenv("PATH")}
	if out, err := command.CombinedOutput(); err != nil {
		u.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}
