package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// processes maps the command line of each process that works in this user's temporary folder, which only the test's own runs do, to its ID.
func (u *user) processes() map[string]int {
	found := map[string]int{}
	for _, entry := range must.Get(os.ReadDir("/proc")) {
		line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline")
		dir, _ := os.Readlink("/proc/" + entry.Name() + "/cwd")
		if pid, err := strconv.Atoi(entry.Name()); err == nil && len(line) > 0 && (strings.HasPrefix(dir, u.temp) || strings.HasPrefix(string(line), u.temp)) {
			found[strings.ReplaceAll(string(line), "\x00", " ")] = pid
		}
	}
	return found
}

func (u *user) eventually(what string, ready func() error) {
	u.t.Helper()
	if err := kubeapi.Until(u.t.Context(), what, time.Minute, ready); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) expectNoProcesses() {
	u.t.Helper()
	u.eventually("every child to end", func() error {
		if left := u.processes(); len(left) > 0 {
			return fmt.Errorf("%v live on", left)
		}
		return nil
	})
}

func (u *user) expectNothingLeft() {
	u.t.Helper()
	u.expectNoProcesses()
	if left := must.Get(os.ReadDir(u.temp)); len(left) > 0 {
		u.t.Errorf("%v is left", left)
	}
}

// startSlowRun returns when the quick scenario's cell is finished, and the slow one's is under way.
func (u *user) startSlowRun(engine string, more ...string) (*os.Process, func() (int, string)) {
	args := []string{"run", "./mine", "--cluster", "embedded", "--out", "out", "--engine", engine, "--timeout", "1m"}
	u.copyScenario("unknown-event")
	u.write("mine/slow/scenario.yaml", "formatVersion: 1\nclaim: It takes long.\nsteps: [{op: install}]\n")
	u.write("mine/slow/chart/Chart.yaml", "apiVersion: v2\nname: slow\nversion: 0.1.0\n")
	u.write("mine/slow/chart/templates/pod.yaml", `{apiVersion: v1, kind: Pod, metadata: {name: slow, annotations: {helm.sh/hook: pre-install}},
  spec: {restartPolicy: Never, containers: [{name: slow, image: "busybox:1.37", command: [sleep, "50"]}]}}`)
	return u.startUntil("] unknown-event", append(args, more...)...)
}

func TestAKilledPartMakesTheRunInconclusive(t *testing.T) {
	for part, engine := range map[string]string{
		"kube-apiserver": "helm@3", "etcd": "helm@3", "helm install rel000001": "helm@3",
		"application-controller": "argocd@2", "repo-server": "argocd@2", "redis": "argocd@2",
	} {
		t.Run(strings.Fields(part)[0], func(t *testing.T) {
			t.Parallel()
			u := newClusterUser(t)
			_, wait := u.startSlowRun(engine)
			u.eventually(part, func() error {
				for line, pid := range u.processes() {
					if strings.HasSuffix(strings.Fields(line)[0], "-"+part) || strings.Contains(line, "/"+part+" ") {
						return syscall.Kill(pid, syscall.SIGKILL)
					}
				}
				return os.ErrNotExist
			})
			code, out := wait()
			if code != fault.ExitInconclusive {
				t.Fatalf("exit %d:\n%s", code, out)
			}
			expectText(t, out, "signal: killed", "logs/", strings.Fields(part)[0])
			if matrix := u.results("out").Matrix; matrix[0].Verdict != results.Inconclusive || matrix[1].Verdict != results.AsExpected {
				t.Errorf("the slow cell must be inconclusive and the finished one kept: %+v", matrix)
			}
			u.expectNothingLeft()
		})
	}
}

func TestCtrlCLeavesNothingAndRecordsNothing(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	process, wait := u.startSlowRun("argocd@2", "--update")
	if sockets := must.Get(filepath.Glob(filepath.Join(u.temp, "hookdiff-*", "*-ask-pass.sock"))); len(sockets) != 1 {
		t.Errorf("the repo-server's socket is not in the workspace: %v", sockets)
	}
	recorded := u.read("mine/unknown-event/expected.yaml")
	must.Do(process.Signal(os.Interrupt))
	if code, out := wait(); code != fault.ExitInconclusive || u.read("mine/unknown-event/expected.yaml") != recorded {
		t.Errorf("exit %d:\n%s", code, out)
	}
	u.expectNothingLeft()
}

func TestAfterSIGKILLNoChildLivesAndCleanRemovesOnlyOurs(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	process, wait := u.startSlowRun("helm@3")
	expectText(t, u.run(fault.ExitOK, "clean"), "nothing to remove")
	must.Do(process.Kill())
	wait()
	u.expectNoProcesses()

	stranger := filepath.Join(u.temp, "hookdiff-notes")
	must.Do(os.Mkdir(stranger, 0o700))
	expectText(t, u.run(fault.ExitOK, "clean"), "removed folder")
	must.Do(os.Remove(stranger))
	u.expectNothingLeft()
}

func TestRetainKeepsTheClusterUntilClean(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	t.Cleanup(func() { _ = u.command("clean").Run() })
	expectText(t, u.run(fault.ExitOK, "run", "unknown-event", "--engine", "helm@3", "--cluster", "embedded", "--retain"), "kubectl --kubeconfig")
	if len(u.processes()) != 3 {
		t.Errorf("got %v", u.processes())
	}
	expectText(t, u.run(fault.ExitOK, "clean"), "(cluster-etcd)")
	u.expectNothingLeft()
}

// runOnSmallDisk gives the command a file system of that size in ./disk, and leaves a copy of it in ./kept.
func (u *user) runOnSmallDisk(size, first string, args ...string) (int, string) {
	u.t.Helper()
	unshare := []string{"--map-root-user", "--mount", "sh", "-c"}
	if err := exec.Command("unshare", append(unshare, `mount -t tmpfs none "$0"`, u.dir)...).Run(); err != nil {
		must.Lack(u.t, "this user may not mount a file system in a namespace of their own: ", err)
	}
	script := `mkdir disk && mount -t tmpfs -o size=` + size + ` none disk && { ` + first + `; "$@"; status=$?; cp -R disk kept; exit $status; }`
	inner := u.command(args...)
	command := exec.Command("unshare", slices.Concat(unshare, []string{script, "sh"}, inner.Args)...)
	command.Dir, command.Env = inner.Dir, inner.Env
	out, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(out)
}

func TestAFullOutputDiskIsInconclusiveAndKeepsTheCells(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	code, out := u.runOnSmallDisk("16k", "true", "run", "unknown-event", "--engine", "helm@3", "--cluster", "embedded", "--out", "disk")
	if code != fault.ExitInconclusive {
		t.Fatalf("exit %d:\n%s", code, out)
	}
	expectText(t, out, "no space left on device", "disk/logs/")
	expectText(t, u.run(fault.ExitInconclusive, "report", "kept"), "1 as expected")
	u.expectNothingLeft()
}

func TestADiskThatIsFullAlreadyShowsBeforeTheRun(t *testing.T) {
	code, out := newUser(t).runOnSmallDisk("16k", "cat /dev/zero >disk/filler", "run", "unknown-event", "--cluster", "embedded", "--out", "disk")
	if code != fault.ExitInconclusive || !strings.Contains(out, "--out: cannot write to disk") || strings.Contains(out, "cluster:") {
		t.Errorf("exit %d:\n%s", code, out)
	}
}
