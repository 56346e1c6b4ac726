package judge

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// runOf has each column create two hooks, Helm in one order and any other tool in the other.
func runOf(written spec.Spec, names ...string) *results.Run {
	written.Steps = []spec.StepSpec{{Op: trace.Install}}
	run := &results.Run{Scenarios: []results.Scenario{{Name: "s", Spec: written.Migrated()}}}
	for _, name := range names {
		column := trace.ParseColumn(name)
		kinds := []string{"Role", "Secret"}
		if column.Tool != "helm" || column.Settings != "" {
			slices.Reverse(kinds)
		}
		step := trace.Step{Op: trace.Install, Outcome: trace.Succeeded}
		for i, kind := range kinds {
			step.Events = append(step.Events, trace.Event{
				Action: trace.Created, Ref: trace.Ref{Kind: kind, Name: "x"}, UID: kind, Actor: column.Tool, Hook: "pre-install", ResourceVersion: string(rune('1' + i)),
			})
		}
		run.Columns = append(run.Columns, column)
		for range 5 {
			run.Cells = append(run.Cells, trace.Cell{Scenario: "s", Column: column, Steps: []trace.Step{step}})
		}
	}
	return run
}

func TestTheFirstColumnIsTheBaseline(t *testing.T) {
	recorded := runOf(spec.Spec{FormatVersion: 1}, "helm@3.22.1", "argocd@2.14.21")
	run := runOf(spec.Spec{FormatVersion: 1}, "argocd@2.14.21", "helm@3.22.1")
	run.Scenarios[0].Expected = must.Get(Record(recorded, recorded.Scenarios[0], recorded.Repeats()))
	Scenarios(run)
	row := run.Matrix[0]
	if first := row.Squares[0]; first.Column.Tool != "argocd" || first.Class != "A" || row.Divergences[0].Between[0] != first.Column {
		t.Errorf("got %+v", row)
	}
	if row.Verdict != results.AsExpected {
		t.Errorf("the order of the columns changed the verdict: %+v", row.Mismatches)
	}
}

func TestAColumnThatAScenarioDoesNotKnowIsShownAndNotJudged(t *testing.T) {
	for _, test := range []struct {
		format           int
		selector, column string
		judged           bool
	}{
		{1, "all", "flux@1.6.2", false},
		{1, "all or flux", "flux@1.6.2", true},
		{2, "all", "flux@1.6.2", true},
		{2, "all", "helm@3.22.1+wait", false},
		{1, "helm+wait", "helm@3.22.1+wait", true},
	} {
		recorded := runOf(spec.Spec{FormatVersion: 1}, "helm@3.22.1")
		file := must.Get(Record(recorded, recorded.Scenarios[0], recorded.Repeats()))
		run := runOf(spec.Spec{FormatVersion: test.format, Expect: map[string]map[string][]string{test.selector: {"install": {"fails"}}}}, "helm@3.22.1", test.column)
		run.Scenarios[0].Expected = file
		Scenarios(run)
		row := run.Matrix[0]
		noted := strings.Contains(strings.Join(run.Unjudged, ""), test.column)
		if failed := row.Squares[1].Verdict == results.NotAsExpected; failed != test.judged || noted == test.judged || len(row.Mismatches) > 0 {
			t.Errorf("%+v: got %+v, noted %t", test, row, noted)
		}
	}
}
