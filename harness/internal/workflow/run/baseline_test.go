package run

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/kind"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial/trialtest"
)

// BenchmarkFounding leaves out the clusters' start. All three ways have one timeout, and must give the same outcomes.
func BenchmarkFounding(b *testing.B) {
	kubernetes := tools.Pins().Kubernetes
	if _, err := kind.Probe(b.Context(), kubernetes, func(string) {}); err != nil {
		b.Fatal("the baseline needs kind; with no registry use `fixtures/node-image/offline make bench`: ", err)
	}
	timeout := must.Get(time.ParseDuration(cmp.Or(os.Getenv("TIMEOUT"), "15s")))
	scenarios := must.Get(catalogue.Open(charttest.Renderers()).Select(b.Context(), nil, []string{"founding"}))
	var outcomes []string
	var baseline time.Duration

	b.Run("baseline-on-kind", func(b *testing.B) {
		args := []string{fmt.Sprint(int(timeout.Seconds()))}
		for _, s := range scenarios {
			args = append(args, filepath.Join(catalogue.Checkout(), "scenarios", s.Name))
		}
		script := trialtest.Script(b, trialtest.Open(b, trial.Options{Cluster: results.KindCluster}), filepath.Join(catalogue.Checkout(), "scripts/baseline"), args...)
		for b.Loop() {
			outcomes = strings.Split(strings.TrimSpace(string(must.Get(script.Output()))), "\n")
		}
		baseline = b.Elapsed()
	})
	for _, clusterType := range []string{results.KindCluster, results.EmbeddedCluster} {
		b.Run("hookdiff-on-"+clusterType, func(b *testing.B) {
			session := trialtest.Open(b, trial.Options{Cluster: clusterType, Timeout: timeout})
			r := new(results.ScenarioRun)
			for b.Loop() {
				r.Run = *must.Get(session.Run(scenarios, 1, 1))
				trial.Judge(r)
			}
			if r.ExitCode() != fault.ExitOK {
				b.Fatalf("not as expected: %q", r.Troubles())
			}
			if baseline > 0 {
				b.ReportMetric(float64(baseline)/float64(b.Elapsed()), "times-faster")
				if diff := gocmp.Diff(outcomes, inTheBaselinesWords(&r.Run)); diff != "" {
					b.Errorf("the baseline (-) did other work than hookdiff (+):\n%s", diff)
				}
			}
		})
	}
}

func inTheBaselinesWords(r *results.Run) (lines []string) {
	for _, cell := range r.Cells {
		for _, step := range cell.Steps {
			if step.Outcome == trace.Stuck {
				step.Outcome = trace.Failed
			}
			lines = append(lines, fmt.Sprint(cell.Scenario, " ", cell.Column.Tool, " ", step.Op, " ", step.Outcome))
		}
	}
	return lines
}
