// Package suite is a whole run from arguments to reports. The command and `go test ./e2e` are thin fronts on it.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// stamped is set at link time in a release archive.
var stamped string

// Version is hookdiff's own.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(stamped, info.Main.Version, "(devel)")
	}
	return stamped
}

// Judge works out the matrix and the findings from the traces.
func Judge(r *results.Run) {
	r.Matrix = judge.Matrix(r)
	if r.Check != nil {
		r.Findings = finding.Find(r)
	}
	if r.Findings == nil {
		r.Findings = []results.Finding{}
	}
}

// Execute opens a session, runs the scenarios and closes it. Trouble that is not the user's mistake
// ends up in the run's Problem, so that there is always something to report.
func Execute(ctx context.Context, options run.Options, scenarios []*scenario.Scenario) (*results.Run, error) {
	trials := Trials{Options: options}
	r, err := trials.run(ctx, scenarios)
	return trials.Conclude(ctx, r, err)
}

// Conclude closes the trials that gave the run and the error. An error that is not the user's mistake becomes the run's Problem.
func (t *Trials) Conclude(ctx context.Context, r *results.Run, err error) (*results.Run, error) {
	if fault.ExitCode(err) == fault.ExitBadInput {
		return nil, errors.Join(err, t.Close())
	}
	if err := errors.Join(err, saveEarly(*r, t.Options.Out), t.Close()); err != nil {
		r.AddProblem(t.explain(err))
	}
	if r.Problem == "" && ctx.Err() != nil {
		r.AddProblem(context.Cause(ctx).Error())
	}
	r.Cost = cost()
	return r, nil
}

func (t *Trials) explain(err error) string {
	if t.session == nil {
		return err.Error()
	}
	return t.session.Explain(err)
}

// saveEarly keeps the finished cells from a kill during the clean-up, and from logs that fill the disk.
func saveEarly(r results.Run, out string) error {
	if out == "" || len(r.Cells) == 0 {
		return nil
	}
	r.AddProblem("the run did not get to write its final results and reports")
	return report.Save(&r, out)
}

func cost() *results.Cost {
	var own, children syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children) != nil {
		return nil
	}
	seconds := func(usage syscall.Rusage) float64 {
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Round(10 * time.Millisecond).Seconds()
	}
	// Linux counts KiB and macOS bytes.
	peak := own.Maxrss >> 10
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return &results.Cost{OwnCPUSeconds: seconds(own), ChildrenCPUSeconds: seconds(children), OwnPeakMiB: peak}
}

// ParseShard reads --shard I/N. It returns a zero Shard for "".
func ParseShard(text string) (results.Shard, error) {
	if text == "" {
		return results.Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(first))
	count, countErr := strconv.Atoi(strings.TrimSpace(second))
	if indexErr != nil || countErr != nil || index < 1 || index > count || count > results.MaxShards {
		return results.Shard{}, fault.Inputf("--shard is I/N with 1 <= I <= N <= %d, such as 1/4, not %q", results.MaxShards, text)
	}
	return results.Shard{Index: index, Count: count}, nil
}

// Share deals whole scenarios out, so that a row's engines stay together.
func Share(scenarios []*scenario.Scenario, shard results.Shard) []*scenario.Scenario {
	if shard.Count == 0 {
		return scenarios
	}
	var share []*scenario.Scenario
	for i := shard.Index - 1; i < len(scenarios); i += shard.Count {
		share = append(share, scenarios[i])
	}
	return share
}

// MarkShard notes which part the run is, and of what.
func MarkShard(r *results.Run, shard results.Shard) {
	if shard.Count > 0 {
		columns := slices.SortedFunc(slices.Values(r.Columns), trace.Column.Compare)
		shard.Of = fmt.Sprintf("%s on %s %s", strings.Join(trace.Names(columns), ", "), r.Cluster.Type, r.Cluster.Kubernetes)
		r.Shards, r.Partial = []results.Shard{shard}, true
	}
}
