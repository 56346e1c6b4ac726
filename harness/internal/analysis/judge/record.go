package judge

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Record returns the scenario's expected.yaml, with the engines of this run replaced and the others kept,
// or says why these repeats must not become an expectation.
func Record(run *results.Run, s results.Scenario, repeats map[results.Key][]trace.Cell) (*expected.File, error) {
	file := &expected.File{FormatVersion: 1}
	if s.Expected != nil {
		file.Columns = slices.DeleteFunc(slices.Clone(s.Expected.Columns), func(r expected.Recording) bool {
			sameSteps := slices.EqualFunc(r.Steps, s.Spec.Steps, func(f expected.Facts, step spec.StepSpec) bool { return f.Step == step.Label() })
			return !sameSteps || slices.Contains(run.Columns, r.Column)
		})
	}
	var refusals []error
	for _, column := range run.Columns {
		recording, err := recordColumn(s, repeats[results.Key{Scenario: s.Name, Column: column}])
		if err != nil {
			refusals = append(refusals, fmt.Errorf("%s under %s: %w", s.Name, column, err))
		}
		recording.Cluster, recording.Kubernetes = run.Cluster.Type, run.Cluster.Kubernetes
		file.Columns = append(file.Columns, recording)
	}
	if err := errors.Join(refusals...); err != nil {
		return nil, err
	}
	slices.SortFunc(file.Columns, func(a, b expected.Recording) int { return a.Column.Compare(b.Column) })
	for i, a := range file.Columns {
		for _, b := range file.Columns[i+1:] {
			if found := Diverge(a, b); len(found) > 0 {
				file.Divergences = append(file.Divergences, expected.Pair{Between: []trace.Column{a.Column, b.Column}, In: names(found)})
			}
		}
	}
	return file, nil
}

func recordColumn(s results.Scenario, cells []trace.Cell) (expected.Recording, error) {
	if len(cells) < expected.MinRepeats {
		return expected.Recording{}, fmt.Errorf("%d repeats are fewer than %d", len(cells), expected.MinRepeats)
	}
	s.Expected = nil
	square, seen := judgeSquare(s, cells)
	switch {
	case square.Verdict == results.Skipped:
		return expected.Recording{}, errors.New("it was skipped")
	case square.Problem != "":
		return expected.Recording{}, errors.New("a repeat is inconclusive")
	case len(square.Mismatches) > 0:
		return expected.Recording{}, fmt.Errorf("the written claim %q does not hold", square.Mismatches[0].Expected)
	case len(seen.Race) > 0 && s.Spec.Race(square.Column) == "":
		return expected.Recording{}, fmt.Errorf("the repeats disagree, and the scenario declares no race: %d times %q, %d times %q",
			seen.Race[0].Count, seen.Race[0].Result, seen.Race[1].Count, seen.Race[1].Result)
	}
	return *seen, nil
}
