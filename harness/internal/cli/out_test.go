package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
)

func TestARunThatIsRefusedLeavesNoEarlierPass(t *testing.T) {
	u := newUser(t)
	u.writeChart("c", "{{ fail }}")
	for _, args := range [][]string{{"check", "c"}, {"check", "--no-such-flag", "c"}, {"fix", "nowhere"}, {"run", "no-such-scenario"}} {
		u.write("out/summary.md", "# hookdiff\n\n**PASS")
		u.write("out/fix/values.yaml", string(outdir.SignFix([]byte("a: b\n"))))
		u.run(fault.ExitBadInput, append(args, "--out", "out")...)
		if _, err := os.Stat(filepath.Join(u.dir, "out/summary.md")); err == nil {
			t.Errorf("%v leaves the earlier summary", args)
		}
		expectText(t, u.read("out/fix/values.yaml"), "a: b")
	}
}

func TestASecondRunInOneFolderTouchesNothing(t *testing.T) {
	u := newUser(t)
	u.writeChart("c", configMap)
	u.write("out/summary.md", "# hookdiff\n\n**PASS")
	var first outdir.Locks
	defer first.Release()
	must.Do(first.Take(filepath.Join(u.dir, "out")))
	expectText(t, u.run(fault.ExitBadInput, "check", "c", "--out", "out"), "another run of hookdiff is writing there")
	expectText(t, u.read("out/summary.md"), "PASS")
}

func TestAReleaseThatIsNotCheckedPassesOnlyIfItIsSkipped(t *testing.T) {
	u := newUser(t)
	u.write("app.yaml", `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop},
  spec: {source: {repoURL: "bot:hun/ter2@git.example.com/other.git", path: shop}}}`)
	u.git("init", "--quiet")
	u.git("add", ".")
	u.git("commit", "--quiet", "--message", "first")
	args := []string{"check", "app.yaml", "--changed-since", "HEAD", "--out", "out"}
	expectText(t, u.run(fault.ExitInconclusive, args...), "NOT CHECKED its repository git.example.com/other.git is", "under `skip`")
	u.write("hookdiff.yaml", "formatVersion: 1\nskip: [{name: shop}]\n")
	expectText(t, u.run(fault.ExitBadInput, args...), "hookdiff.yaml:2: give the release's `name`, and a `reason`")
	u.write("hookdiff.yaml", "formatVersion: 1\nskip: [{name: 'sh*', reason: Another team checks it.}]\n")
	expectText(t, u.run(fault.ExitOK, args...), "SKIPPED Another team checks it.", "(1 skipped)")
}
