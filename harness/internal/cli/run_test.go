package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/must"
	"github.com/hookdiff/hookdiff/harness/internal/results"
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
	expectText(t, out, "5 not as expected", "expected: reinstall: fails seen: succeeded", "rerun: hookdiff run ./mine/hook-succeeded-scope --engine helm@3.22.1 --cluster embedded")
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

	expectText(t, u.run(fault.ExitInconclusive, "report", "one"), "shard 2/2 of helm@3.22.1, argocd@2.14.21 on embedded v1.34.3 is missing")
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
