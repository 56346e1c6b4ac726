package explore

import (
	"context"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/shrink"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (e *explorer) shrink(ctx context.Context, l *lead) error {
	if _, err := e.stillShows(ctx, l, l.firstGuess()); err != nil {
		return err
	}
	// An object may be free to go only once the details that tied it to another have gone.
	for _, takeApart := range []func(generate.Case) generate.Parts{generate.Case.ByObjects, generate.Case.BySteps, generate.Case.ByDetails, generate.Case.ByObjects} {
		parts := takeApart(l.Case)
		if _, err := shrink.Subset(parts.All, func(kept []int) (bool, error) { return e.stillShows(ctx, l, parts.Keep(kept)) }); err != nil {
			return err
		}
	}
	return e.simplify(ctx, l)
}

// simplify moves a shrunk lead to its plainest relative with the same symptom. If a known one has it, the lead is only a variant of that.
func (e *explorer) simplify(ctx context.Context, l *lead) error {
	for _, relative := range l.Case.PlainerRelatives() {
		moved, err := e.stillShows(ctx, l, relative)
		if err != nil {
			return err
		}
		if moved {
			return e.simplify(ctx, l)
		}
		// The relative has just run, so this runs nothing.
		sightings, err := e.sightingsOf(ctx, relative, l.Sighting.Columns)
		if err != nil {
			return err
		}
		if e.learnVariant(l, sightings) {
			return errExplained
		}
	}
	return nil
}

// learnVariant remembers the lead under the scenario that explains its symptom in a relative, so that its like is not shrunk again.
func (e *explorer) learnVariant(l *lead, ofRelative []signature.Sighting) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, seen := range ofRelative {
		if name, _ := e.explanation(seen.Signature); name != "" && seen.Symptom == l.Sighting.Symptom && !isOtherCause(seen, l.Sighting) {
			e.Mechanisms = append(e.Mechanisms, mechanism{Signature: l.Sighting.Signature, Scenario: name, Generated: l.Generated, Shrunk: l.Case})
			return true
		}
	}
	return false
}

func isOtherCause(a, b signature.Sighting) bool {
	return a.Cause != "" && b.Cause != "" && a.Cause != b.Cause
}

// stillShows moves the lead to the candidate if that has its symptom and cause, and has not slipped into a mechanism that is known.
func (e *explorer) stillShows(ctx context.Context, l *lead, candidate generate.Case) (bool, error) {
	if candidate.String() == l.Case.String() {
		return true, nil
	}
	if len(candidate.Objects) == 0 && !l.Sighting.IsOfOutcome() {
		return false, nil
	}
	sightings, err := e.sightingsOf(ctx, candidate, l.Sighting.Columns)
	if err != nil {
		return false, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.isExplained(l.Sighting.Signature) {
		return false, errExplained
	}
	for _, seen := range sightings {
		if seen.Symptom == l.Sighting.Symptom && !isOtherCause(seen, l.Sighting) && !e.isExplained(seen.Signature) {
			l.Sighting, l.Case = seen, candidate.Through(seen.Step)
			return true, nil
		}
	}
	return false, nil
}

func (e *explorer) sightingsOf(ctx context.Context, c generate.Case, columns []trace.Column) ([]signature.Sighting, error) {
	key := fmt.Sprint(c, columns)
	e.mu.Lock()
	sightings, hasRun := e.seen[key]
	e.mu.Unlock()
	if hasRun {
		return sightings, nil
	}
	t, err := e.runner.try(ctx, c, columns, 1)
	if err != nil {
		return nil, err
	}
	sightings = t.sightings(everyCell)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.counts().Cells.Shrinking += len(t.run.Cells)
	e.counts().Seconds.Shrinking += t.seconds
	e.seen[key] = sightings
	return sightings, nil
}
