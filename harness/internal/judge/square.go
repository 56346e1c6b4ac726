package judge

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/claim"
	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// recordingFor returns what binds the engine: its own recording, or that of its line if the scenario's
// version ranges treat the two alike. Otherwise only the written claims do.
func recordingFor(s results.Scenario, engine string) *expected.Recording {
	if s.Expected == nil || s.Spec.Race(engine) != "" {
		return nil
	}
	if exact := s.Expected.Find(engine); exact != nil {
		return exact
	}
	for i, other := range s.Expected.Engines {
		sameRanges := slices.Equal(s.Spec.Selectors(engine), s.Spec.Selectors(other.Engine)) && s.Spec.Race(other.Engine) == ""
		if trace.EngineLine(other.Engine) == trace.EngineLine(engine) && sameRanges {
			return &s.Expected.Engines[i]
		}
	}
	return nil
}

// judgeSquare also returns what the conclusive repeats did, or nil if there are none.
func judgeSquare(s results.Scenario, cells []trace.Cell) (results.Square, *expected.Recording) {
	engine := cells[0].Engine
	square := results.Square{Engine: engine, Verdict: results.AsExpected, Repeats: len(cells)}
	recorded := recordingFor(s, engine)
	var conclusive []trace.Cell
	for i, cell := range cells {
		if trouble := cell.Trouble(); trouble != "" {
			square.Problem = trouble
			continue
		}
		if len(cell.Steps) > 0 && cell.Steps[0].Outcome == trace.Skipped {
			return results.Square{Engine: engine, Verdict: results.Skipped, Repeats: len(cells), Problem: cell.Steps[0].Message}, nil
		}
		conclusive = append(conclusive, cell)
		mismatches := slices.Concat(checkClaims(s, cell), checkRecording(recorded, observe(cell)))
		if len(conclusive) == 1 || (len(mismatches) > 0 && len(square.Mismatches) == 0) {
			square.Shown = i
		}
		square.Mismatches = tally(square.Mismatches, mismatches)
	}
	switch {
	case len(square.Mismatches) > 0:
		square.Verdict = results.NotAsExpected
	case square.Problem != "":
		square.Verdict = results.Inconclusive
	}
	if len(conclusive) == 0 {
		return square, nil
	}
	seen := Summarize(conclusive)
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
	for _, m := range more {
		i := slices.IndexFunc(all, func(known results.Mismatch) bool { return known.Step == m.Step && known.Expected == m.Expected })
		if i < 0 {
			i, all = len(all), append(all, m)
		}
		all[i].Count++
	}
	return all
}

func checkClaims(s results.Scenario, cell trace.Cell) []results.Mismatch {
	var mismatches []results.Mismatch
	for _, view := range cell.Views() {
		sentences := s.Spec.Sentences(cell.Engine, view.Label())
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
			compare(string(id)+": ", lifeOf(want, id), lifeOf(got.Facts, id))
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
