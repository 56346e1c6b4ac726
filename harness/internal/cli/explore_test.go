package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/explore"
)

func TestExploreKeepsItsFindsAtCtrlCAndGoesOnFromThem(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	process, wait := u.startUntil("found ", "explore", "--known", "none", "--seed", "1", "--jobs", "4", "--out", "out")
	must.Do(process.Signal(os.Interrupt))
	if exit, out := wait(); exit != fault.ExitUnexpected {
		t.Fatalf("exit %d\n%s", exit, out)
	}
	first := u.result("out").(*results.Exploration).Search
	find := first.Finds[0]
	expectText(t, u.run(fault.ExitOK, "run", filepath.Join("out", explore.FoundDir, find.Name), "--cluster", "embedded"), "1 as expected")

	u.run(fault.ExitUnexpected, "explore", "--known", "none", "--budget", "1s", "--out", "out")
	later := u.result("out").(*results.Exploration).Search
	if later.Seed != 1 || later.Charts < first.Charts || len(later.Finds) < len(first.Finds) {
		t.Errorf("it went from %+v to %+v", first, later)
	}
}

func TestExploreRefusesBadFlagsBeforeItStartsACluster(t *testing.T) {
	u := newUser(t)
	expectText(t, u.run(fault.ExitBadInput, "explore", "--budget", "0s"), "--budget")
	expectText(t, u.run(fault.ExitBadInput, "explore", "--shard", "3/2"), "--shard")
	expectText(t, u.run(fault.ExitBadInput, "explore", "--known", "nowhere"), "--known", "nowhere")
}
