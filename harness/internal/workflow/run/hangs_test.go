package run

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial/trialtest"
)

func hangs(s *scenario.Scenario) bool {
	return slices.ContainsFunc(s.Expected.Plain().Columns, func(recording expected.Recording) bool {
		return slices.ContainsFunc(recording.Steps, func(step expected.Facts) bool { return step.Outcome == trace.Stuck })
	})
}

// stories tells each step's outcome, blockers and events. A loop goes round for as long as it is watched, so its events count once.
func stories(cell trace.Cell) (all [][]string) {
	namer := cell.Namer()
	for _, step := range cell.Steps {
		story, loops := []string{string(step.Outcome)}, false
		for _, blocker := range step.Blockers {
			story, loops = append(story, fmt.Sprint(namer.ID(blocker.Ref, ""), " ", blocker.Cause)), loops || blocker.Cause == trace.CauseLoop
		}
		for _, e := range step.Events {
			story = append(story, fmt.Sprint(namer.Event(e), " ", e.Action, " by ", e.Actor))
		}
		if slices.Sort(story); loops {
			story = slices.Compact(story)
		}
		all = append(all, story)
	}
	return all
}

func TestAnEarlyCallOfAHangChangesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	names, columns, watched := []string{"install-hook-every-sync-before-fix", "hook-held-by-finalizer", "pending-claim-hook"}, []string{"argocd@2"}, 8*time.Second
	if os.Getenv("HOOKDIFF_SOAK") != "" {
		// Longer than the three minutes after which Argo CD looks at an Application unasked.
		names, columns, watched = nil, []string{"argocd@2", "argocd@3"}, 200*time.Second
	}
	scenarios := must.Get(catalogue.Open(charttest.Renderers()).Select(t.Context(), names, nil))
	scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return !hangs(s) })
	var early, late *results.Run
	var group errgroup.Group
	for into, options := range map[**results.Run]trial.Options{&early: {}, &late: {EngineDefaults: true, Timeout: watched}} {
		options.Cluster, options.Engines = results.EmbeddedCluster, columns
		session := trialtest.Open(t, options)
		group.Go(func() (err error) {
			*into, err = session.Run(scenarios, 1, 1)
			return err
		})
	}
	must.Do(group.Wait())

	compared := 0
	for i, cell := range late.Cells {
		stuck := slices.IndexFunc(cell.Steps, func(step trace.Step) bool { return step.Outcome == trace.Stuck })
		if diff := cmp.Diff(stories(early.Cells[i]), stories(cell)); diff != "" || cell.Trouble() != "" {
			t.Errorf("%s under %s, called early (-) and late (+): %s\n%s", cell.Scenario, cell.Column, cell.Trouble(), diff)
		} else if stuck >= 0 && cell.Steps[stuck].Seconds < watched.Seconds() {
			t.Errorf("%s under %s was watched for only %.0f s", cell.Scenario, cell.Column, cell.Steps[stuck].Seconds)
		} else if stuck >= 0 {
			compared++
			t.Logf("%s under %s: the same after %.0f s and %.0f s", cell.Scenario, cell.Column, early.Cells[i].Steps[stuck].Seconds, cell.Steps[stuck].Seconds)
		}
	}
	if compared < len(scenarios) {
		t.Errorf("%d hangs in %d scenarios", compared, len(scenarios))
	}
}
