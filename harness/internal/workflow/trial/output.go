package trial

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/contrast"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
)

// DefaultOut holds a folder for each run that names none, so that two runs at once do not meet.
const DefaultOut = "hookdiff-out"

// PrepareOut makes the run's folder before anything slow starts. If Out names none, it becomes a new one in DefaultOut.
// more names the files that will be written besides those of every run.
func (o *Options) PrepareOut(more ...string) error {
	o.Out = cmp.Or(o.Out, NewFolder(DefaultOut))
	if err := safefile.Writable(o.Out); err != nil {
		return fault.Inputf("--out: cannot write to %s: %w", o.Out, err)
	}
	if err := o.Locks.Take(o.Out); err != nil {
		return err
	}
	if err := outdir.Check(o.Out, slices.Concat(report.Drawn(), more, []string{outdir.Results})...); err != nil {
		return err
	}
	return outdir.Clear(o.Out)
}

// NewFolder names one that no other run has.
func NewFolder(parent string) string {
	return filepath.Join(parent, fmt.Sprintf("%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
}

// Judge works out the matrix and the findings from the traces.
func Judge(result results.Result) {
	switch r := result.(type) {
	case *results.Repository:
		for _, check := range r.Checks() {
			finding.Judge(check)
		}
	case *results.Comparison:
		contrast.Judge(r)
	default:
		judge.Scenarios(result.Whole())
	}
}

// Publish judges the result, writes its reports into out, and prints it. A report that cannot be written makes it inconclusive.
func Publish(result results.Result, out string, printer *terminal.Printer, everything bool) {
	PublishWith(report.Write, result, out, printer, everything)
}

// PublishWith is Publish with another way to write.
func PublishWith(write func(results.Result, string) error, result results.Result, out string, printer *terminal.Printer, everything bool) {
	Judge(result)
	err := write(result, out)
	if err != nil {
		result.Under().AddProblem(err.Error())
	}
	printer.Result(result, everything)
	if r, isRepository := result.(*results.Repository); isRepository && !report.HasSARIF(r) {
		printer.Println("no SARIF is written, since an upload would close the alerts that this run did not get to")
	}
	if err == nil {
		printer.Println("reports: " + filepath.Join(out, outdir.HTML))
	}
}
