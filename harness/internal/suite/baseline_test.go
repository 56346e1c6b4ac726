package suite

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/cluster/kind"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/must"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/run/runtest"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// BenchmarkFounding leaves out the clusters' start. All three ways have one timeout, and must give the same outcomes.
func BenchmarkFounding(b *testing.B) {
	kubernetes := tools.Pins().Kubernetes
	if _, err := kind.Probe(b.Context(), kubernetes, func(string) {}); err != nil {
		b.Fatal("the baseline needs kind; with no registry use `fixtures/node-image/offline make bench`: ", err)
	}
	timeout := must.Get(time.ParseDuration(cmp.Or(os.Getenv("TIMEOUT"), "15s")))
	scenarios := must.Get(scenario.OpenCatalogue(chart.Renderers{Kubernetes: kubernetes}).Select(b.Context(), nil, []string{"founding"}))
	var outcomes []string
	var baseline time.Duration

	b.Run("baseline-on-kind", func(b *testing.B) {
		args := []string{fmt.Sprint(int(timeout.Seconds()))}
		for _, s := range scenarios {
			args = append(args, filepath.Join(scenario.Checkout(), "scenarios", s.Name))
		}
		script := runtest.Script(b, runtest.Open(b, run.Options{Cluster: cluster.Kind}), filepath.Join(scenario.Checkout(), "scripts/baseline"), args...)
		for b.Loop() {
			outcomes = strings.Split(strings.TrimSpace(string(must.Get(script.Output()))), "\n")
		}
		baseline = b.Elapsed()
	})
	for _, clusterType := range []string{cluster.Kind, cluster.Embedded} {
		b.Run("hookdiff-on-"+clusterType, func(b *testing.B) {
			session := runtest.Open(b, run.Options{Cluster: clusterType, Timeout: timeout})
			var r *results.Run
			for b.Loop() {
				r = must.Get(session.Run(scenarios))
				Judge(r)
			}
			if judge.ExitCode(r) != fault.ExitOK {
				b.Fatalf("not as expected: %q", judge.Doubts(r))
			}
			if baseline > 0 {
				b.ReportMetric(float64(baseline)/float64(b.Elapsed()), "times-faster")
				if diff := gocmp.Diff(outcomes, inTheBaselinesWords(r)); diff != "" {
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
