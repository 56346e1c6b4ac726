package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// filesWith lists the files below dir that hold the text.
func filesWith(dir, text string) (found []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(path); err == nil && strings.Contains(string(data), text) {
			found = append(found, path)
		}
		return nil
	})
	return found
}

func TestOneChangedAnnotationTurnsEachFoundingCaseRed(t *testing.T) {
	u := newClusterUser(t)
	for name, change := range map[string][2]string{
		"hook-succeeded-scope":    {"helm.sh/hook: pre-install", "helm.sh/hook: post-install"},
		"unknown-delete-policy":   {"helm.sh/hook-delete-policy: never", "helm.sh/hook-delete-policy: before-hook-creation"},
		"install-hook-every-sync": {"helm.sh/hook: pre-delete,pre-upgrade", "helm.sh/hook: pre-delete"},
		"equal-weight-rbac":       {`helm.sh/hook-weight: "0"`, `helm.sh/hook-weight: "-1"`},
		"webhook-rbac-lifetime":   {"helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded", "helm.sh/hook-delete-policy: before-hook-creation"},
	} {
		u.copyScenario(name)
		files := filesWith(filepath.Join(u.dir, "mine", name, "chart"), change[0])
		if len(files) == 0 {
			t.Fatalf("%s has no %q", name, change[0])
		}
		file := must.Get(filepath.Rel(u.dir, files[0]))
		u.write(file, strings.Replace(u.read(file), change[0], change[1], 1))
	}
	out := u.run(fault.ExitUnexpected, "run", "./mine", "--engine", "helm@3", "--cluster", "embedded", "--out", "out")
	expectText(t, out, "5 not as expected", "expected: reinstall: fails seen: succeeded", "rerun: hookdiff run ./mine/hook-succeeded-scope --engine helm@3.22.2 --cluster embedded")
}

func TestUpdateRecordsWhatKindRecordedAndLeavesTheClaimsAlone(t *testing.T) {
	u, name := newClusterUser(t), "event-letter-case"
	u.copyScenario(name)
	written, recorded := u.read("mine/"+name+"/scenario.yaml"), u.read("mine/"+name+"/expected.yaml")
	u.run(fault.ExitOK, "run", "./mine", "--update", "--cluster", "embedded", "--out", "out")
	updated := u.read("mine/" + name + "/expected.yaml")
	if strings.Count(updated, "cluster: embedded") != 2 || strings.ReplaceAll(updated, "cluster: embedded", "cluster: kind") != recorded {
		t.Errorf("got\n%s\nwant\n%s", updated, recorded)
	}
	if u.read("mine/"+name+"/scenario.yaml") != written {
		t.Error("scenario.yaml was changed")
	}
}

func TestTwoShardsAtOnceMergeAndLeaveTheUsersFilesAlone(t *testing.T) {
	u := newClusterUser(t)
	own := map[string]string{".kube/config": "not a kubeconfig", ".gitconfig": "[not a git config", ".config/helm/repositories.yaml": "{not YAML"}
	home := &user{dir: u.home}
	for name, text := range own {
		home.write(name, text)
	}
	args := []string{"run", "event-letter-case", "hook-held-by-finalizer", "policy-letter-case", "--cluster", "embedded", "--timeout", "6s"}
	_, wait := u.startUntil("cluster:", append(args, "--shard", "1/2", "--out", "one")...)
	u.run(fault.ExitOK, append(args, "--shard", "2/2", "--out", "two")...)
	if code, out := wait(); code != fault.ExitOK {
		t.Fatal(out)
	}

	expectText(t, u.run(fault.ExitInconclusive, "report", "one"), "shard 2/2 of helm@3.22.2, argocd@2.14.21 on embedded v1.34.3 is missing")
	expectText(t, u.run(fault.ExitOK, "report", "one", "two", "--out", "both", "--against", "one"), "PASS: 3 scenarios", "1 change since one")
	merged := u.results("both")
	for _, cell := range merged.Cells {
		if u.read(filepath.Join("both", cell.Log)) == "" {
			t.Errorf("%s is empty", cell.Log)
		}
	}
	if len(merged.Cells) != 6 || merged.Matrix[0].Verdict != results.AsExpected {
		t.Errorf("got %+v", merged.Matrix)
	}

	for name, text := range own {
		if home.read(name) != text {
			t.Errorf("%s was changed", name)
		}
	}
	if all := filesWith(u.home, ""); len(all) != len(own) {
		t.Errorf("the home now has %v", all)
	}
}

func TestAutoEndsOnTheEmbeddedClusterWhenKindCannotStart(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.write("bin/docker", `#!/bin/sh
case $1 in
  info) echo '{"ServerVersion":"28","CgroupVersion":"2"}' ;;
  --version | -v | context | image | ps) ;;
  *) echo "the daemon has no such power" >&2 && exit 1 ;;
esac
`)
	must.Do(os.Chmod(filepath.Join(u.dir, "bin/docker"), 0o755))
	u.env = []string{"PATH=" + filepath.Join(u.dir, "bin") + ":" + os.Getenv("PATH")}
	args := []string{"run", "unknown-event", "--engine", "helm@3", "--out", "out"}
	expectText(t, u.run(fault.ExitOK, args...), "cluster: embedded v1.34.3 (kind cannot run: kind could not make the cluster; its log is logs/cluster-kind.log")
	expectText(t, u.read("out/logs/cluster-kind.log"), "the daemon has no such power")
	u.run(fault.ExitInconclusive, append(args, "--cluster", "kind")...)
}

func TestASecondRunClearsOnlyWhatTheFirstWrote(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	own := []string{"out/notes.txt", "out/results.sarif", "out/logs/build.log", "merged/logs/run-1/build.log"}
	for _, name := range own {
		u.write(name, "mine")
	}
	flags := []string{"--engine", "helm@3", "--cluster", "embedded", "--out", "out", "--shuffle", "7"}
	for _, name := range []string{"unknown-event", "event-letter-case"} {
		u.run(fault.ExitOK, append([]string{"run", name}, flags...)...)
		u.run(fault.ExitOK, "report", "out", "--out", "merged")
	}
	for _, name := range own {
		if u.read(name) != "mine" {
			t.Errorf("%s was changed", name)
		}
	}
	if stale := filesWith(u.dir, "unknown-event"); len(stale) > 0 {
		t.Errorf("the first run's %v are left", stale)
	}
	expectText(t, u.read("merged/summary.md"), "--shuffle 7")
}
