package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Overview is what every report says of a result, whichever command it came from.
type Overview struct {
	*results.Run
	ExitCode int
	Findings []results.Finding
	// Subject is what ran, and Headline the verdict with its counts. Coverage follows that, and may be "".
	Subject, Headline, Coverage string
	// Notes is what else a reader should know, and Next the command to go on with, or "".
	Notes, Doubts []string
	Next          string
	// Rerun is the command for one scenario under some engines. It is nil for a user's releases.
	Rerun func(results.Scenario, ...trace.Column) string
}

// Summary is the result in one line.
func (o Overview) Summary() string { return o.Headline + o.Coverage }

// OverviewOf takes a result that has been judged.
func OverviewOf(result results.Result) Overview {
	run := result.Whole()
	o := Overview{Run: run, ExitCode: result.ExitCode(), Findings: results.FindingsOf(result), Notes: run.Unjudged, Doubts: result.Doubts()}
	o.Subject = phrase.Count(len(run.Scenarios), "scenario")
	o.Rerun = func(s results.Scenario, columns ...trace.Column) string { return commandFor("run", run, s, columns) }
	var counts []string
	switch r := result.(type) {
	case *results.ScenarioRun:
		counts = slices.Concat(scenarioCounts(run), verdictCounts(run, results.NotAsExpected, results.Inconclusive, results.Skipped))
	case *results.Comparison:
		counts, o.Notes = comparisonCounts(r), comparisonNotes(r.Contrast)
	case *results.Exploration:
		counts = []string{explorationSummary(r.Search)}
		o.Subject, o.Notes = "generated charts", slices.Concat(o.Notes, explorationNotes(r))
	case *results.Repository:
		counts = slices.Concat([]string{releaseCounts(r)}, FindingCounts(o.Findings))
		if r.IsOneChart() {
			counts = slices.Concat(FindingCounts(o.Findings), verdictCounts(run, results.NotAsExpected, results.Inconclusive, results.Skipped))
		}
		if len(r.Releases) > 1 {
			o.Subject = phrase.Count(len(r.Releases), "release")
		} else if len(run.Scenarios) > 0 {
			o.Subject = run.Scenarios[0].Name
		}
		o.Coverage, o.Notes, o.Next, o.Rerun = Coverage(r), releaseNotes(r), FixHint(r, o.Findings), nil
	}
	o.Headline = verdictWord(o.ExitCode) + ": " + strings.Join(counts, ", ")
	return o
}

// verdictWord calls a run with bad input in a release inconclusive, since it says nothing of that one.
func verdictWord(exitCode int) string {
	return []string{"PASS", "FAIL", "INCONCLUSIVE", "INCONCLUSIVE"}[exitCode]
}

func countRows(run *results.Run, fits func(results.Row) bool) (count int) {
	for _, row := range run.Matrix {
		if fits(row) {
			count++
		}
	}
	return count
}

func scenarioCounts(run *results.Run) []string {
	diverging := countRows(run, func(row results.Row) bool { return len(row.Divergences) > 0 })
	expected := countRows(run, func(row results.Row) bool { return row.Verdict == results.AsExpected })
	return []string{phrase.Count(len(run.Matrix), "scenario"), fmt.Sprintf("the tools differ in %d", diverging), fmt.Sprintf("%d as expected", expected)}
}

func verdictCounts(run *results.Run, verdicts ...results.Verdict) (counts []string) {
	for _, verdict := range verdicts {
		if count := countRows(run, func(row results.Row) bool { return row.Verdict == verdict }); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, Verdict(verdict)))
		}
	}
	return counts
}
