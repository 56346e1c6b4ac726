package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func TestTrialsOnTheSameClustersGiveTheSameFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	var log strings.Builder
	trials := NewChecker(trial.Options{
		Engines: []string{"helm@3", "argocd@2"}, Cluster: results.EmbeddedCluster, Library: charts.Unbounded(), Progress: terminal.NewProgress(&log),
	})
	defer func() { must.Do(trials.Close()) }()
	// With no uninstall, the release and its claim are still there when the next trial begins.
	request := ChartRequest{
		Chart: catalogue.Checkout() + "/scenarios/unknown-delete-policy-pvc/chart", Release: "r", Namespace: "default",
		Installer: spec.ClusterAdmin, Steps: []string{"install", "upgrade"}, FailOn: "error",
	}
	subject := must.Get(request.Load(t.Context(), trials.Options.Renderers(), func(string) {}))
	var seen [2][]string
	for i := range seen {
		r := must.Get(trials.Try(t.Context(), subject))
		finding.Judge(r)
		for _, cell := range r.Cells {
			seen[i] = append(seen[i], fmt.Sprint(cell.Trouble(), cell.Steps[0].Outcome, cell.Steps[0].Events[0].Action, cell.Steps[1].Outcome))
		}
		for _, f := range r.Findings {
			seen[i] = append(seen[i], f.Message)
		}
		// Argo CD deletes the two claims side by side, and the findings follow that order.
		slices.Sort(seen[i])
	}
	if strings.Count(log.String(), "cluster:") != 1 || len(seen[0]) < 3 || !slices.Equal(seen[0], seen[1]) {
		t.Errorf("first %q\nthen  %q", seen[0], seen[1])
	}
}
