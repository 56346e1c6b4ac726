package explore

import (
	"context"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Two versions of one tool share its races. That one of them races and the other does not takes more repeats to tell from luck:
// if both race alike, none of 20 against 7 of 20 comes up less than once in 200 times.
const (
	raceRepeats = 20
	raceShowing = 7
)

// verdict is what the repeats of a shrunk lead show.
type verdict struct {
	// showing counts the repeats, out of all, that have its symptom.
	showing, all int
	// racing counts its columns that give more than one result.
	racing int
	// usual is the sighting in what held on every repeat, or in the most frequent results.
	usual *signature.Sighting
	// trouble is why the repeats prove nothing, or "".
	trouble string
}

func (t outcome) verdictOn(wanted signature.Sighting) (v verdict) {
	isOwn := func(cell trace.Cell) bool { return slices.Contains(wanted.Columns, cell.Column) }
	find := func(keep func(trace.Cell) bool) *signature.Sighting {
		sightings := t.sightings(func(cell trace.Cell) bool { return isOwn(cell) && keep(cell) })
		if at := slices.IndexFunc(sightings, func(seen signature.Sighting) bool { return seen.Symptom == wanted.Symptom }); at >= 0 {
			return &sightings[at]
		}
		return nil
	}
	if v.trouble = t.trouble(wanted.Columns); v.trouble != "" {
		return v
	}
	for _, recording := range t.recordings(isOwn) {
		v.all = recording.Repeats
		if len(recording.Race) > 0 {
			v.racing++
		}
	}
	for repeat := 1; repeat <= v.all; repeat++ {
		if find(func(cell trace.Cell) bool { return cell.Repeat == repeat }) != nil {
			v.showing++
		}
	}
	v.usual = find(everyCell)
	return v
}

func (v verdict) isCertain() bool { return v.usual != nil && v.showing == v.all }

// isRace is true if one column gives several results, of which some have the symptom. An order that is not stable is no divergence.
func (v verdict) isRace() bool { return v.racing == 1 && v.showing > 0 && v.showing < v.all }

// confirm repeats the lead's case under every column, and reports whether it bears the lead out.
func (e *explorer) confirm(ctx context.Context, l *lead) (outcome, verdict, bool, error) {
	t, err := e.repeat(ctx, l, nil, expected.MinRepeats)
	if err != nil {
		return t, verdict{}, false, err
	}
	v, columns := t.verdictOn(l.Sighting), l.Sighting.Columns
	isOneTool := len(columns) == 2 && columns[0].Tool == columns[1].Tool
	if !v.isRace() || !isOneTool {
		return t, v, v.isCertain() || v.isRace(), nil
	}
	more, err := e.repeat(ctx, l, columns, raceRepeats)
	if err != nil {
		return t, v, false, err
	}
	v = more.verdictOn(l.Sighting)
	return t, v, v.racing <= 1 && v.showing >= raceShowing, nil
}

func (e *explorer) repeat(ctx context.Context, l *lead, columns []trace.Column, repeats int) (outcome, error) {
	t, err := e.runner.try(ctx, l.Case, columns, repeats)
	if err != nil {
		return t, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.counts().Cells.Confirming += len(t.run.Cells)
	e.counts().Seconds.Confirming += t.seconds
	return t, nil
}
