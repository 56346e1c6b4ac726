package trial

import (
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
)

func TestARunInTwoPartsIsOneRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	scenarios := must.Get(catalogue.Open(charttest.Renderers()).Select(t.Context(), []string{"unknown-event", "hook-in-list"}, nil))
	trials := Trials{Options: Options{Engines: []string{"helm@3", "helm@4"}, Cluster: results.EmbeddedCluster, Progress: terminal.NewProgress(t.Output())}}
	defer func() { must.Do(trials.Close()) }()
	r := must.Get(trials.runWhileBuilding(t.Context(), scenarios, []string{"helm@4"}, []string{"helm@3"}))
	var lines []string
	for _, cell := range r.Cells {
		lines = append(lines, cell.Column.Line().String())
	}
	if want := []string{"helm@3", "helm@4", "helm@3", "helm@4"}; !slices.Equal(lines, want) {
		t.Errorf("the cells are of %v", lines)
	}
	for _, row := range judge.Matrix(r) {
		if row.Verdict != results.AsExpected {
			t.Errorf("%s is %s", row.Scenario, row.Verdict)
		}
	}
}
