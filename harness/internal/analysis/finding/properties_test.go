package finding

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// forEachRun calls hold a few times for each saved run and each example, with a seeded source of chance.
func forEachRun(t *testing.T, hold func(name string, run *results.Check, random *rand.Rand)) {
	runs := savedRuns(t)
	for _, e := range allExamples {
		runs[e.name] = e.run()
	}
	for name, run := range runs {
		for seed := range uint64(4) {
			hold(name, run, rand.New(rand.NewPCG(seed, uint64(len(name)))))
		}
	}
}

func clone(run *results.Check) *results.Check {
	copied := new(results.Check)
	must.Do(json.Unmarshal(must.Get(json.Marshal(run)), copied))
	return copied
}

func someOf[T any](list []T, random *rand.Rand) []T {
	return slices.DeleteFunc(slices.Clone(list), func(T) bool { return random.IntN(2) == 0 })
}

func fails(findings []results.Finding, threshold results.Severity) bool {
	return slices.ContainsFunc(findings, func(f results.Finding) bool { return f.Fails(threshold) })
}

// lostErrors lists the errors of one run on whose objects the other has none.
func lostErrors(before, after *results.Check) (lost []string) {
	var kept []trace.Ref
	for _, f := range Find(after) {
		if f.Fails(results.Error) {
			kept = append(kept, f.Objects()...)
		}
	}
	for _, f := range Find(before) {
		if f.Fails(results.Error) && !slices.Contains(kept, f.Ref) {
			lost = append(lost, f.Rule+" "+f.String())
		}
	}
	return lost
}

func TestTheExitCodeIsTheSameWithAnyCausesOff(t *testing.T) {
	forEachRun(t, func(name string, run *results.Check, random *rand.Rand) {
		all, some, none := Find(run), findWith(run, someOf(cause.All, random)), findWith(run, nil)
		for _, threshold := range []results.Severity{results.Info, results.Warning, results.Error} {
			if want := fails(all, threshold); fails(some, threshold) != want || fails(none, threshold) != want {
				t.Errorf("%s: the causes decide whether it fails on %s", name, threshold)
			}
		}
	})
}

func TestAnAddedEngineRemovesNoError(t *testing.T) {
	forEachRun(t, func(name string, run *results.Check, random *rand.Rand) {
		fewer := clone(run)
		fewer.Columns = someOf(run.Columns, random)
		fewer.Cells = slices.DeleteFunc(fewer.Cells, func(cell trace.Cell) bool { return !slices.Contains(fewer.Columns, cell.Column) })
		fewer.Matrix = judge.Matrix(&fewer.Run)
		if lost := lostErrors(fewer, run); len(lost) > 0 {
			t.Errorf("%s: only under %v is there %v", name, fewer.Columns, lost)
		}
	})
}

func TestAnUnrelatedObjectRemovesNoError(t *testing.T) {
	kinds := []string{"ConfigMap", "Secret", "Service", "ServiceAccount", "Deployment", "Job", "PersistentVolumeClaim", "Widget"}
	forEachRun(t, func(name string, run *results.Check, random *rand.Rand) {
		more := clone(run)
		added := having(object(kinds[random.IntN(len(kinds))]+"/unrelated", ""), trace.Static)
		for i := range more.Scenarios {
			more.Scenarios[i].Objects = append(more.Scenarios[i].Objects, added)
		}
		for i := range more.Cells {
			cell := &more.Cells[i]
			cell.Objects = append(cell.Objects, added)
			created := trace.Event{Action: trace.Created, Ref: added.Ref, UID: "unrelated", Actor: cell.Under(cell.Steps[0]).Tool}
			if first := &cell.Steps[0]; first.Op == trace.Install {
				first.Events = slices.Insert(first.Events, random.IntN(len(first.Events)+1), created)
			}
		}
		if lost := lostErrors(run, more); len(lost) > 0 {
			t.Errorf("%s: %s removes %v", name, added.Ref, lost)
		}
	})
}

func TestFromRemovesNoError(t *testing.T) {
	saved := savedRuns(t)
	for name, run := range saved {
		fromItself := clone(run)
		fromItself.Request.From = "the same chart"
		if lost := lostErrors(run, fromItself); len(lost) > 0 {
			t.Errorf("%s: an upgrade from itself removes %v", name, lost)
		}
	}
	alone, upgraded := saved["losses"], saved["losses-from-old"]
	if lost := lostErrors(alone, upgraded); len(lost) > 0 || !fails(Find(alone), results.Error) {
		t.Errorf("the older chart removes %v", lost)
	}
}

// savedRuns reads the results of real checks of the charts in cli/testdata/rules. scripts/saved-runs writes them.
func savedRuns(t *testing.T) map[string]*results.Check {
	runs := map[string]*results.Check{}
	for _, file := range must.Get(filepath.Glob("testdata/*.json")) {
		run := must.Get(results.Read(file)).(*results.Repository).Releases[0].Check
		run.Matrix = judge.Matrix(&run.Run)
		runs[strings.TrimSuffix(filepath.Base(file), ".json")] = run
	}
	if len(runs) == 0 {
		t.Fatal("there is no saved run")
	}
	return runs
}
