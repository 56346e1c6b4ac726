package judge

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// Scenarios fills in the run's matrix, and holds its divergences to those that are recorded.
func Scenarios(run *results.Run) {
	run.Matrix = matrix(run, checkDivergences)
	run.Unjudged = unjudged(run)
}

// Matrix is for a run that has no recording: of a user's release, or of two builds.
func Matrix(run *results.Run) []results.Row {
	return matrix(run, func(results.Scenario, []expected.Recording) []results.Mismatch { return nil })
}

// matrix sorts the run's scenarios as it shows them. The columns stay in the user's order, and the first is the baseline.
func matrix(run *results.Run, mismatches func(results.Scenario, []expected.Recording) []results.Mismatch) []results.Row {
	slices.SortFunc(run.Scenarios, func(a, b results.Scenario) int {
		return cmp.Or(cmp.Compare(a.Spec.Group, b.Spec.Group), cmp.Compare(a.Name, b.Name))
	})
	repeats := run.Repeats()
	rows := make([]results.Row, len(run.Scenarios))
	for i, s := range run.Scenarios {
		row := results.Row{Scenario: s.Name}
		var seen []expected.Recording
		for _, column := range run.Columns {
			if cells := repeats[results.Key{Scenario: s.Name, Column: column}]; len(cells) > 0 {
				square, recording := judgeSquare(s, cells)
				if row.Squares = append(row.Squares, square); recording != nil {
					seen = append(seen, *recording)
				}
			}
		}
		classify(&row, seen)
		markPartings(row, repeats)
		// A file with only the contract's fields has lost its expectations.
		if s.Spec.FormatVersion != 0 {
			row.Mismatches = mismatches(s, seen)
		}
		row.Verdict = rowVerdict(row)
		rows[i] = row
	}
	return rows
}

func classify(row *results.Row, seen []expected.Recording) {
	var letters []string
	letters, row.Divergences = classes(seen)
	for i, recording := range seen {
		square := &row.Squares[slices.IndexFunc(row.Squares, func(s results.Square) bool { return s.Column == recording.Column })]
		square.Class, square.Seen = letters[i], seenUnder(recording, seen, row.Divergences)
	}
}

// RecordedRow is a scenario's row as expected.yaml has it.
func RecordedRow(name string, file *expected.File) results.Row {
	row := results.Row{Scenario: name, Verdict: results.AsExpected}
	if file == nil {
		return row
	}
	for _, recording := range file.Columns {
		square := results.Square{Column: recording.Column, Verdict: results.AsExpected, Repeats: recording.Repeats, Race: recording.Race}
		for _, step := range recording.Steps {
			square.Outcomes = append(square.Outcomes, step.Outcome)
		}
		row.Squares = append(row.Squares, square)
	}
	classify(&row, file.Columns)
	return row
}

func checkDivergences(s results.Scenario, seen []expected.Recording) []results.Mismatch {
	// A divergence in order is named after the first column's object, and expected.yaml lists the columns sorted.
	seen = slices.SortedFunc(slices.Values(seen), func(a, b expected.Recording) int { return a.Column.Compare(b.Column) })
	var mismatches []results.Mismatch
	for i, a := range seen {
		for _, b := range seen[i+1:] {
			var recorded []string
			x, y := recordingFor(s, a.Column), recordingFor(s, b.Column)
			if x != nil && y != nil && x != y {
				recorded = s.Expected.Between(x.Column, y.Column)
			} else if excused(s, a.Column) || excused(s, b.Column) {
				continue
			}
			found, pair := Diverge(a, b), fmt.Sprintf(" between %s and %s", a.Column, b.Column)
			isRecorded, isFound := sets.New(recorded...), sets.New(names(found)...)
			for _, d := range found {
				if !isRecorded.Has(d.Name()) {
					mismatches = append(mismatches, results.Mismatch{Step: d.Step, Expected: "no divergence in " + d.Name() + pair + ", since none is recorded", Seen: d.Sentence})
				}
			}
			for _, name := range recorded {
				if !isFound.Has(name) {
					mismatches = append(mismatches, results.Mismatch{Expected: "the recorded divergence in " + name + pair, Seen: "they agree"})
				}
			}
		}
	}
	return mismatches
}

func rowVerdict(row results.Row) results.Verdict {
	has := func(verdict results.Verdict) bool {
		return slices.ContainsFunc(row.Squares, func(s results.Square) bool { return s.Verdict == verdict })
	}
	switch {
	case has(results.NotAsExpected) || len(row.Mismatches) > 0:
		return results.NotAsExpected
	case has(results.Inconclusive) || len(row.Squares) == 0:
		return results.Inconclusive
	case has(results.Skipped):
		return results.Skipped
	default:
		return results.AsExpected
	}
}

// unjudged says, for each column, in how many scenarios nothing is recorded or claimed of it. Those cells cannot fail.
func unjudged(run *results.Run) []string {
	var notes []string
	for _, column := range run.Columns {
		count := 0
		for _, s := range run.Scenarios {
			known := s.Expected.Find(column) != nil || recordingFor(s, column) != nil || len(s.Spec.Selectors(column)) > 0
			if isOptional(column) && !known {
				count++
			}
		}
		if count > 0 {
			notes = append(notes, fmt.Sprintf("%s is shown but not judged in %s, where nothing is recorded or claimed of it; --update records it",
				column, phrase.Count(count, "scenario")))
		}
	}
	return notes
}
