package cli

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
)

type reportFlags struct {
	out, against string
	expectRuns   int
	timelines    bool
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	command := &cobra.Command{
		Use:   "report DIR...",
		Short: "Judge and draw saved runs again, merge shards, or compare two runs",
		Long:  "Make the reports again from results.json, with no cluster. Several runs are merged, and a missing shard is inconclusive.",
		Example: `  hookdiff report shard-1 shard-2 --out merged
  hookdiff report today --against yesterday`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.report(args, f) },
	}
	flags := command.Flags()
	flags.StringVar(&f.out, "out", "", "`folder` for the reports (default: DIR itself, or for several a new one in ./hookdiff-out)")
	flags.StringVar(&f.against, "against", "", "list what changed since the run in this `folder`")
	flags.IntVar(&f.expectRuns, "expect-runs", 0, "inconclusive with fewer runs than this, for a job that left nothing")
	flags.BoolVar(&f.timelines, "timelines", false, "print every step of every engine, and a check's harmless findings")
	return command
}

func runFolder(location string) string {
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return filepath.Dir(location)
	}
	return location
}

func sameFolder(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func (a *app) report(locations []string, f reportFlags) (err error) {
	var old *results.Run
	if f.against != "" {
		if old, err = results.Read(f.against); err != nil {
			return err
		}
		suite.Judge(old)
	}
	if len(locations) == 1 {
		f.out = cmp.Or(f.out, runFolder(locations[0]))
	}
	runs, inPlace := make([]*results.Run, len(locations)), false
	for i, location := range locations {
		if runs[i], err = results.Read(location); err != nil {
			return err
		}
		inPlace = inPlace || sameFolder(runFolder(location), f.out)
	}
	files := report.Drawn(runs[0].Check != nil)
	if old != nil {
		files = append(files, outdir.Changes)
	}
	if inPlace {
		if err := cmp.Or(a.locks.Take(f.out), outdir.Check(f.out, files...)); err != nil {
			return err
		}
	} else {
		if f.out, err = suite.PrepareOut(&a.locks, f.out, files...); err != nil {
			return err
		}
		for i, location := range locations {
			if err := copyLogs(runs[i], runFolder(location), f.out, fmt.Sprint("run-", i+1)); err != nil {
				return err
			}
		}
	}
	merged, err := results.Merge(runs)
	if err != nil {
		return err
	}
	if len(runs) < f.expectRuns {
		merged.AddProblem(fmt.Sprintf("only %d of %d runs left results", len(runs), f.expectRuns))
	}
	// A saved run is never overwritten by what was made from it.
	write := report.Write
	if inPlace {
		write = report.Draw
	}
	suite.PublishWith(write, merged, f.out, a.printer, f.timelines)
	if a.exitCode = judge.ExitCode(merged); old == nil {
		return nil
	}
	changes := judge.Changes(old, merged)
	a.printer.Println(fmt.Sprintf("\n%s since %s", phrase.Count(len(changes), "change"), f.against))
	for _, change := range changes {
		a.printer.Println("  - " + phrase.Line(change))
	}
	return outdir.In(f.out, outdir.Changes).Write(markdown.Changes(changes))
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
