// Package redraw is `hookdiff report`: it judges and draws saved results again, merges them, and compares two.
package redraw

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Request has the command's flags.
type Request struct {
	Out, Against string
	ExpectRuns   int
	Timelines    bool
	Locks        *outdir.Locks
}

// Run returns the exit code of the merged result.
func (q Request) Run(locations []string, printer *terminal.Printer) (exitCode int, err error) {
	var old results.Result
	if q.Against != "" {
		if old, err = results.Read(q.Against); err != nil {
			return 0, err
		}
		trial.Judge(old)
	}
	saved := make([]results.Result, len(locations))
	for i, location := range locations {
		if saved[i], err = results.Read(location); err != nil {
			return 0, err
		}
	}
	write, err := q.prepareOut(locations, saved)
	if err != nil {
		return 0, err
	}
	merged, err := results.Merge(saved)
	if err != nil {
		return 0, err
	}
	if len(saved) < q.ExpectRuns {
		merged.Under().AddProblem(fmt.Sprintf("only %d of %d runs left results", len(saved), q.ExpectRuns))
	}
	trial.PublishWith(write, merged, q.Out, printer, q.Timelines)
	if old == nil {
		return merged.ExitCode(), nil
	}
	changes := judge.Changes(old, merged)
	printer.Println(fmt.Sprintf("\n%s since %s", phrase.Count(len(changes), "change"), q.Against))
	for _, change := range changes {
		printer.Println("  - " + phrase.Line(change))
	}
	return merged.ExitCode(), outdir.In(q.Out, outdir.Changes).Write(markdown.Changes(changes))
}

// prepareOut returns the way to write into the folder. A saved run is never overwritten by what was made from it.
func (q *Request) prepareOut(locations []string, saved []results.Result) (func(results.Result, string) error, error) {
	if len(locations) == 1 {
		q.Out = cmp.Or(q.Out, results.FolderOf(locations[0]))
	}
	files := report.Drawn()
	if _, isRepository := saved[0].(*results.Repository); isRepository {
		files = append(files, outdir.SARIF)
	}
	if q.Against != "" {
		files = append(files, outdir.Changes)
	}
	if slices.ContainsFunc(locations, func(location string) bool { return sameFolder(results.FolderOf(location), q.Out) }) {
		return report.Draw, cmp.Or(q.Locks.Take(q.Out), outdir.Check(q.Out, files...))
	}
	options := trial.Options{Out: q.Out, Locks: q.Locks}
	if err := options.PrepareOut(files...); err != nil {
		return nil, err
	}
	q.Out = options.Out
	for i, location := range locations {
		// A repository's Whole is a copy.
		file := saved[i].File()
		if err := copyLogs(&file.Run, results.FolderOf(location), q.Out, fmt.Sprint("run-", i+1)); err != nil {
			return nil, err
		}
		saved[i] = file.Result()
	}
	return report.Write, nil
}

func sameFolder(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

// copyLogs copies a run's logs into a folder of their own, since every run's servers have the same names.
func copyLogs(r *results.Run, from, to, folder string) error {
	moved := func(log string) string {
		return path.Join(outdir.LogDir, folder, strings.TrimPrefix(log, outdir.LogDir+"/"))
	}
	for i, cell := range r.Cells {
		if cell.Log != "" {
			r.Cells[i].Log = moved(cell.Log)
		}
	}
	for _, log := range outdir.Logs(from) {
		if err := outdir.CopyLog(from, log, to, moved(log)); err != nil {
			return err
		}
	}
	return nil
}
