package judge

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// recordingFor returns what binds the engine: its own recording, or the newest of its line if the scenario's
// version ranges treat the two alike. Otherwise only the written claims do.
func recordingFor(s results.Scenario, column trace.Column) *expected.Recording {
	if s.Expected == nil || s.Spec.Race(column) != "" {
		return nil
	}
	if exact := s.Expected.Find(column); exact != nil {
		return exact
	}
	for i, other := range slices.Backward(s.Expected.Columns) {
		sameRanges := slices.Equal(s.Spec.Selectors(column), s.Spec.Selectors(other.Column)) && s.Spec.Race(other.Column) == ""
		if other.Column.Line() == column.Line() && sameRanges {
			return &s.Expected.Columns[i]
		}
	}
	return nil
}

// isOptional is true for a column that a scenario need not know of: one with settings, or of a tool that came after the first release.
func isOptional(column trace.Column) bool {
	return column.Settings != "" || !trace.ToolNamed(column.Tool).Original
}

// excused is true for an engine that no recording binds, and rightly so. An original line that was never recorded has no excuse.
func excused(s results.Scenario, column trace.Column) bool {
	switch {
	case recordingFor(s, column) != nil:
		return false
	case isOptional(column):
		return true
	case s.Expected == nil:
		return false
	}
	// A maintainer's own build may call itself anything.
	ownBuild := column.IsLocal()
	return ownBuild || s.Spec.Race(column) != "" || slices.ContainsFunc(s.Expected.Columns, func(other expected.Recording) bool {
		return other.Column.Line() == column.Line()
	})
}

// judgeSquare also returns what the conclusive repeats did, or nil if there are none.
func judgeSquare(s results.Scenario, cells []trace.Cell) (results.Square, *expected.Recording) {
	column := cells[0].Column
	square := results.Square{Column: column, Verdict: results.AsExpected, Repeats: len(cells)}
	recorded := recordingFor(s, column)
	var conclusive []trace.Cell
	for i, cell := range cells {
		if trouble := cell.Trouble(); trouble != "" {
			square.Problem = trouble
			continue
		}
		// Merged runs may hold a skipped cell beside one that ran.
		if cell.Steps[0].Outcome == trace.Skipped {
			square.Repeats--
			continue
		}
		conclusive = append(conclusive, cell)
		mismatches := slices.Concat(checkClaims(s, cell), checkRecording(recorded, observe(cell)))
		if len(conclusive) == 1 || (len(mismatches) > 0 && len(square.Mismatches) == 0) {
			square.Shown = i
		}
		square.Mismatches = tally(square.Mismatches, mismatches)
	}
	switch {
	case square.Repeats == 0:
		square.Verdict, square.Repeats, square.Problem = results.Skipped, len(cells), cells[0].Steps[0].Message
	case len(square.Mismatches) > 0:
		square.Verdict = results.NotAsExpected
	case square.Problem != "":
		square.Verdict = results.Inconclusive
	}
	if len(conclusive) == 0 {
		return square, nil
	}
	seen := summarize(conclusive)
	square.Race = seen.Race
	for i, step := range seen.Steps {
		square.Outcomes = append(square.Outcomes, step.Outcome)
		// The recorded order held, and it knows better than these few repeats what is stable.
		if recorded != nil && len(square.Mismatches) == 0 {
			seen.Steps[i].Order = recorded.Steps[i].Order
		}
	}
	return square, &seen
}

func tally(all, more []results.Mismatch) []results.Mismatch {
	index := map[[2]string]int{}
	for i, m := range all {
		index[[2]string{m.Step, m.Expected}] = i
	}
	for _, m := range more {
		i, known := index[[2]string{m.Step, m.Expected}]
		if !known {
			i, all = len(all), append(all, m)
			index[[2]string{m.Step, m.Expected}] = i
		}
		all[i].Count++
	}
	return all
}

func checkClaims(s results.Scenario, cell trace.Cell) []results.Mismatch {
	var mismatches []results.Mismatch
	for _, view := range cell.Views() {
		sentences := s.Spec.Sentences(cell.Column, view.Label())
		for i, sentence := range sentences {
			parsed, err := claim.Parse(sentence)
			holds, seen := false, fmt.Sprint(err)
			if err == nil {
				holds, seen = parsed.Check(view)
			}
			if !holds && !slices.Contains(sentences[:i], sentence) {
				mismatches = append(mismatches, results.Mismatch{Step: view.Label(), Expected: sentence, Seen: seen})
			}
		}
	}
	return mismatches
}

func checkRecording(recorded *expected.Recording, steps []observation) []results.Mismatch {
	if recorded == nil {
		return nil
	}
	if !slices.EqualFunc(recorded.Steps, steps, func(want expected.Facts, got observation) bool { return want.Step == got.Step }) {
		return []results.Mismatch{{Expected: "the steps of " + expected.FileName, Seen: "other steps: record the scenario again with --update"}}
	}
	var mismatches []results.Mismatch
	for i, got := range steps {
		want := recorded.Steps[i]
		compare := func(subject, wanted, seen string) {
			if wanted != seen {
				mismatches = append(mismatches, results.Mismatch{Step: got.Step, Expected: "as recorded, " + subject + wanted, Seen: subject + seen})
			}
		}
		compare("", outcomeWords(want), outcomeWords(got.Facts))
		for _, id := range sortedKeys(want.Lives, got.Lives) {
			compare(string(id)+": ", want.Lives[id].String(), got.Lives[id].String())
		}
		for _, id := range sortedKeys(want.Changes, got.Changes) {
			compare(string(id)+" ", contentOf(want, id), contentOf(got.Facts, id))
		}
		if first, second, found := inversion(want.Order, got.positions()); found {
			compare("", momentWords(first)+" before "+momentWords(second), momentWords(second)+" before "+momentWords(first))
		}
	}
	return mismatches
}
