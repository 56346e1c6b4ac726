package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/helm"
)

// buildOfHelm is the pinned Helm 4 behind a script, which may first change its arguments.
func (u *user) buildOfHelm(name, change string) string {
	cache := must.Get(tools.NewCache(false, func(line string) { u.t.Log(line) }))
	program := must.Get(helm.Release(u.t.Context(), cache, tools.Pins().Lines["helm@4"]))
	u.write(name, fmt.Sprintf("#!/bin/sh\n%s\nexec %s \"$@\"\n", change, program.Path))
	must.Do(os.Chmod(filepath.Join(u.dir, name), 0o755))
	return "helm=./" + name
}

func TestCompareSaysWhatBrokeAndWhatWasFixed(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t, "helm@4")
	sound, copied := u.buildOfHelm("sound", ""), u.buildOfHelm("copied", "")
	crashes := u.buildOfHelm("crashes", `[ "$1" != uninstall ] || { echo "panic: nil map" >&2; exit 2; }`)
	compare := func(exit int, base, head string, more ...string) string {
		args := []string{"compare", base, head, "delete-hook-weights", "event-letter-case", "pre-delete-hook", "--cluster", "embedded", "--out", "out"}
		return u.run(exit, append(args, more...)...)
	}
	expectText(t, compare(fault.ExitOK, sound, copied), "PASS: Helm", "+local2 against Helm", "in 3 scenarios, no difference was shown")
	expectText(t, compare(fault.ExitUnexpected, crashes, sound), "== fixed: step-fails")
	printed := compare(fault.ExitUnexpected, sound, crashes, "--git-bisect")
	for _, text := range []string{printed, u.run(fault.ExitUnexpected, "report", "out")} {
		expectText(t, text, "== broke: step-fails", "The uninstall succeeds under", "panic: nil map", "The same shows in", "evidence: hookdiff evidence", "1 broke")
	}
}

func TestCompareStopsGitAtBadInput(t *testing.T) {
	u := newUser(t)
	expectText(t, u.run(fault.ExitBadInput, "compare", "helm@4", "helm@4"), "two different builds")
	expectText(t, u.run(fault.ExitBadInput, "compare", "helm@3", "helm@4", "--faults", "all"), "needs --budget")
	expectText(t, u.run(gitStops, "compare", "helm@4", "helm=./absent", "--git-bisect"), "not a program")
}
