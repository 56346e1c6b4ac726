package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var helm, argo = trace.ParseColumn("helm@3.22.1"), trace.ParseColumn("argocd@2.14.21")

// install makes a cell in which the waves of ConfigMap hooks come 2 s apart.
func install(column trace.Column, waves ...[]string) trace.Cell {
	step := trace.Step{Op: trace.Install, Outcome: trace.Succeeded}
	for w, wave := range waves {
		for _, name := range wave {
			step.Events = append(step.Events, trace.Event{Action: trace.Created, Ref: trace.Ref{Kind: "ConfigMap", Namespace: "ns", Name: name},
				UID: name, Actor: column.Tool, Hook: "pre-install", Millis: int64(2000 * w)})
		}
	}
	return trace.Cell{Scenario: "s", Column: column, Namespace: "ns", Steps: []trace.Step{step}}
}

func newRun(file *expected.File, cells ...trace.Cell) *results.Run {
	written := spec.Spec{FormatVersion: 1, Steps: []spec.StepSpec{{Op: trace.Install}}}
	run := &results.Run{Cells: cells, Scenarios: []results.Scenario{{Name: "s", Spec: written, Expected: file}}}
	for _, cell := range cells {
		if !slices.Contains(run.Columns, cell.Column) {
			run.Columns = append(run.Columns, cell.Column)
		}
	}
	return run
}

func exit(run *results.Run) int {
	Scenarios(run)
	return (&results.ScenarioRun{Run: *run}).ExitCode()
}

func record(t *testing.T, cells ...trace.Cell) *expected.File {
	t.Helper()
	run := newRun(nil, slices.Repeat(cells, 5)...)
	file, err := Record(run, run.Scenarios[0], run.Repeats())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func randomWaves(random *rand.Rand) [][]string {
	waves := make([][]string, 2+random.IntN(4))
	for w := range waves {
		for i := range 1 + random.IntN(4) {
			waves[w] = append(waves[w], fmt.Sprintf("w%d-%d", w, i))
		}
	}
	return waves
}

func TestAnyAllowedReorderingGivesTheSameVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		waves := randomWaves(random)
		// All five repeats happen to agree, and still their order within a wave must not become an expectation.
		file := record(t, install(argo, waves...), install(helm, waves...))
		serial := install(helm, waves...)
		for _, wave := range waves {
			random.Shuffle(len(wave), func(i, j int) { wave[i], wave[j] = wave[j], wave[i] })
		}
		if run := newRun(file, install(argo, waves...), serial); exit(run) != fault.ExitOK {
			t.Fatalf("%v: %+v", waves, run.Matrix)
		}
	}
}

func TestAnyDroppedOrSwappedEventChangesTheVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		waves, column := randomWaves(random), []trace.Column{helm, argo}[random.IntN(2)]
		file := record(t, install(column, waves...))

		dropped := install(column, waves...)
		at := random.IntN(len(dropped.Steps[0].Events))
		dropped.Steps[0].Events = slices.Delete(dropped.Steps[0].Events, at, at+1)
		order := random.Perm(len(waves))
		a, b := waves[order[0]], waves[order[1]]
		i, j := random.IntN(len(a)), random.IntN(len(b))
		a[i], b[j] = b[j], a[i]
		for _, cell := range []trace.Cell{dropped, install(column, waves...)} {
			if exit(newRun(file, cell)) != fault.ExitUnexpected {
				t.Fatalf("%s passed with %+v", column, cell.Steps[0].Events)
			}
		}
	}
}

func TestRecordingKeepsOnlyTheOrderOfEveryRepeat(t *testing.T) {
	usual := install(helm, []string{"a", "b", "c", "d"})
	got := summarize([]trace.Cell{usual, install(helm, []string{"a", "c", "b", "d"}), usual}).Steps[0].Order
	if want := "[[ConfigMap/a created] [ConfigMap/b created ConfigMap/c created] [ConfigMap/d created]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestAJobsEndIsNotOrderedAgainstWhatComesWhileItRuns(t *testing.T) {
	cell := install(argo, []string{"job"}, []string{"meanwhile"}, []string{"job"}, []string{"after"})
	cell.Steps[0].Events[2].Action = trace.Completed
	got := summarize([]trace.Cell{cell}).Steps[0].Order
	if want := "[[ConfigMap/job created] [ConfigMap/job succeeded ConfigMap/meanwhile created] [ConfigMap/after created]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestAnExtraDeletingEventIsNoDivergence(t *testing.T) {
	background, foreground := install(helm, []string{"a", "a"}), install(argo, []string{"a", "a", "a"})
	background.Steps[0].Events[1].Action = trace.Deleted
	foreground.Steps[0].Events[1].Action, foreground.Steps[0].Events[2].Action = trace.Deleting, trace.Deleted
	if found := Diverge(summarize([]trace.Cell{background}), summarize([]trace.Cell{foreground})); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestDivergencesMustBeTheRecordedOnes(t *testing.T) {
	forward, backward := install(helm, []string{"a"}, []string{"b"}), install(argo, []string{"b"}, []string{"a"})
	file := record(t, forward, backward)
	if exit(newRun(file, forward, backward)) != fault.ExitOK || !slices.Equal(file.Between(helm, argo), []string{"install order"}) {
		t.Fatalf("the recording itself does not pass: %v", file.Divergences)
	}
	if exit(newRun(file, forward, install(argo, []string{"a"}, []string{"b"}))) != fault.ExitUnexpected {
		t.Error("a recorded divergence disappeared unnoticed")
	}
	file.Divergences = nil
	if exit(newRun(file, forward, backward)) != fault.ExitUnexpected || exit(newRun(nil, forward, backward)) != fault.ExitUnexpected {
		t.Error("an unrecorded divergence appeared unnoticed")
	}
	if parting := Part(forward, backward); parting == nil || forward.Steps[0].Events[parting.Events[0]].Name != "a" || backward.Steps[0].Events[parting.Events[1]].Name != "b" {
		t.Errorf("they part at %+v", parting)
	}
}

func TestInconclusiveIsNeitherAgreementNorDivergence(t *testing.T) {
	good, broken := install(helm, []string{"a"}), install(argo)
	broken.Problem = "the watch broke"
	run := newRun(record(t, good, install(argo, []string{"a"})), good, broken)
	if exit(run) != fault.ExitInconclusive || len(run.Matrix[0].Divergences) > 0 {
		t.Errorf("got %+v", run.Matrix)
	}
}

func TestRecordRefuses(t *testing.T) {
	good, other, broken := install(helm, []string{"a"}), install(helm, []string{"b"}), install(helm)
	broken.Problem = "etcd died"
	for want, last := range map[string][]trace.Cell{"fewer than 5": nil, "inconclusive": {broken}, "repeats disagree": {other}, "written claim": {good}} {
		run := newRun(nil, append(slices.Repeat([]trace.Cell{good}, 4), last...)...)
		if want == "written claim" {
			run.Scenarios[0].Spec.Expect = map[string]map[string][]string{"helm": {"install": {"fails"}}}
		}
		if _, err := Record(run, run.Scenarios[0], run.Repeats()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADeclaredRaceIsRecordedWithItsCounts(t *testing.T) {
	usual, rare := install(helm, []string{"a"}), install(helm, []string{"b"})
	run := newRun(nil, usual, rare, usual, usual, rare)
	run.Scenarios[0].Spec.Races = map[string]string{"helm": "it does"}
	file, err := Record(run, run.Scenarios[0], run.Repeats())
	if err != nil || len(file.Columns[0].Race) != 2 || file.Columns[0].Race[0].Count != 3 || file.Columns[0].Race[1].Count != 2 {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestAVersionRangeFreesAnOlderReleaseFromItsLinesRecording(t *testing.T) {
	file := record(t, install(helm, []string{"a"}))
	for column, want := range map[trace.Column]int{trace.ParseColumn("helm@3.18.6"): fault.ExitOK, trace.ParseColumn("helm@3.19.0"): fault.ExitUnexpected} {
		run := newRun(file, install(column, []string{"a", "leaked"}))
		run.Scenarios[0].Spec.Expect = map[string]map[string][]string{"helm <3.19.0": {"install": {"ConfigMap/leaked exists"}}}
		if got := exit(run); got != want {
			t.Errorf("%s: exit %d, want %d", column, got, want)
		}
	}
}

func TestChangesFollowAnEngineAcrossVersions(t *testing.T) {
	old, current := newRun(nil, install(trace.ParseColumn("helm@3.18.6"), []string{"a"})), newRun(nil, install(trace.ParseColumn("helm@3.19.0"), []string{"a", "b"}))
	exit(old)
	exit(current)
	if changes := Changes(&results.ScenarioRun{Run: *old}, &results.ScenarioRun{Run: *current}); len(changes) != 2 || !strings.Contains(changes[1], "ConfigMap/b is not created under Helm 3.18.6") {
		t.Errorf("got %q", changes)
	}
	if changes := Changes(&results.ScenarioRun{Run: *old}, &results.ScenarioRun{Run: *old}); len(changes) > 0 {
		t.Errorf("a run differs from itself: %q", changes)
	}
}

func TestASkippedCellHidesNoOther(t *testing.T) {
	good, bad, skipped := install(helm, []string{"a"}), install(helm, []string{"b"}), install(helm)
	skipped.Steps[0].Outcome = trace.Skipped
	for want, runs := range map[results.Verdict][][]trace.Cell{
		results.NotAsExpected: {{bad, skipped}, {skipped, bad}}, results.AsExpected: {{skipped, good}}, results.Skipped: {{skipped, skipped}},
	} {
		for _, cells := range runs {
			if got := Matrix(newRun(record(t, good), cells...))[0].Verdict; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestALineThatWasNeverRecordedMayNotDiverge(t *testing.T) {
	good := install(helm, []string{"a"})
	for column, want := range map[trace.Column]int{argo: fault.ExitUnexpected, trace.ParseColumn("argocd@99.99.99+local"): fault.ExitOK} {
		if got := exit(newRun(record(t, good), good, install(column, []string{"b"}))); got != want {
			t.Errorf("%s: exit %d, want %d", column, got, want)
		}
	}
}

func TestAReleaseIsHeldToTheNewestRecordingOfItsLine(t *testing.T) {
	file := record(t, install(trace.ParseColumn("helm@3.20.0"), []string{"old"}), install(helm, []string{"new"}))
	if exit(newRun(file, install(trace.ParseColumn("helm@3.23.0"), []string{"new"}))) != fault.ExitOK {
		t.Error("it was held to the older one")
	}
}

func TestACellWithNoKnownOutcomeIsInconclusive(t *testing.T) {
	for _, steps := range [][]trace.Step{nil, {{Op: trace.Install, Outcome: "passed"}}} {
		if got := exit(newRun(nil, trace.Cell{Scenario: "s", Column: helm, Steps: steps})); got != fault.ExitInconclusive {
			t.Errorf("%v: exit %d", steps, got)
		}
	}
}

func TestCellsPartAfterTheWavesThatTheyShare(t *testing.T) {
	serial, waves := install(helm, []string{"a", "b", "c", "d", "e"}), install(argo, []string{"c", "a", "b"}, []string{"e"}, []string{"d"})
	for _, pair := range [][2]trace.Cell{{serial, waves}, {waves, serial}} {
		parting := Part(pair[0], pair[1])
		if got := []string{pair[0].Steps[0].Events[parting.Events[0]].Name, pair[1].Steps[0].Events[parting.Events[1]].Name}; !slices.Contains(got, "d") || !slices.Contains(got, "e") {
			t.Errorf("they part at %v", got)
		}
	}
}

func TestCellsPartAtARefusalThatOnlyOneHas(t *testing.T) {
	refused, taken := install(helm, []string{"a"}), install(argo, []string{"a"}, []string{"b"})
	step := &refused.Steps[0]
	step.Outcome = trace.Failed
	step.Events = append(step.Events, trace.Event{Action: trace.Rejected, Ref: taken.Steps[0].Events[1].Ref, Actor: "helm"})
	if parting := Part(refused, taken); parting == nil || parting.Events != [2]int{1, 1} {
		t.Errorf("they part at %+v", parting)
	}
}
