package suite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
)

// DefaultOut holds a folder for each run that names none, so that two runs at once do not meet.
const DefaultOut = "hookdiff-out"

// PrepareOut makes the run's folder before anything slow starts. Without a name it makes a new one in DefaultOut.
// more names the files that will be written besides those of every run.
func PrepareOut(locks *outdir.Locks, named string, more ...string) (string, error) {
	if named == "" {
		named = newFolder(DefaultOut)
	}
	if err := safefile.Writable(named); err != nil {
		return "", fault.Inputf("--out: cannot write to %s: %w", named, err)
	}
	if err := locks.Take(named); err != nil {
		return "", err
	}
	if err := outdir.Check(named, slices.Concat(report.Drawn(false), more, []string{outdir.Results})...); err != nil {
		return "", err
	}
	return named, outdir.Clear(named)
}

func newFolder(parent string) string {
	return filepath.Join(parent, fmt.Sprintf("%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
}

// PrepareOut is the package's PrepareOut, but never inside the user's chart.
func (q ChartRequest) PrepareOut(locks *outdir.Locks, named string) (string, error) {
	if !q.Contains(cmp.Or(named, DefaultOut)) {
		return PrepareOut(locks, named, outdir.SARIF)
	}
	if named != "" {
		return "", fault.Inputf("--out %s is inside the chart's folder, which hookdiff never writes to", named)
	}
	cache, err := tools.NewCache(false, nil)
	if err != nil {
		return "", errors.Join(fault.Inputf("name a folder outside the chart with --out"), err)
	}
	return PrepareOut(locks, newFolder(filepath.Join(cache.Dir, "runs")))
}

// Contains reports whether the path is inside the folder of a chart that was given.
func (q ChartRequest) Contains(path string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		here, statErr := os.Stat(path)
		for _, folder := range []string{q.Chart, q.From} {
			if chartDir, err := os.Stat(folder); err == nil && statErr == nil && os.SameFile(here, chartDir) {
				return true
			}
		}
	}
	return false
}

// Publish judges the run, writes its reports into out, and prints it. A report that cannot be written makes the run inconclusive.
func Publish(r *results.Run, out string, printer *terminal.Printer, everything bool) {
	PublishWith(report.Write, r, out, printer, everything)
}

// PublishWith is Publish with another way to write.
func PublishWith(write func(*results.Run, string) error, r *results.Run, out string, printer *terminal.Printer, everything bool) {
	Judge(r)
	err := write(r, out)
	if err != nil {
		r.AddProblem(err.Error())
	}
	printer.Run(r, everything)
	if r.Check != nil && !judge.IsWhole(r) {
		printer.Println("no SARIF is written, since an upload would close the alerts that this run did not get to")
	}
	if err == nil {
		printer.Println("reports: " + filepath.Join(out, outdir.HTML))
	}
}
