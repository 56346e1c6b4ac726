package judge

import (
	"math"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func markPartings(row results.Row, repeats map[results.Key][]trace.Cell) {
	shown := func(square results.Square) trace.Cell {
		return repeats[results.Key{Scenario: row.Scenario, Column: square.Column}][square.Shown]
	}
	for i := range row.Squares {
		row.Squares[i].Partings = map[trace.Column]results.Parting{}
		a := row.Squares[i]
		for _, b := range row.Squares[:i] {
			if a.Class == b.Class || shown(a).Trouble() != "" || shown(b).Trouble() != "" {
				continue
			}
			if found := Part(shown(b), shown(a)); found != nil {
				b.Partings[a.Column] = results.Parting{Step: found.Step, Event: found.Events[0], Sentence: found.Sentence}
				a.Partings[b.Column] = results.Parting{Step: found.Step, Event: found.Events[1], Sentence: found.Sentence}
			}
		}
	}
}

// Parting is the first divergence of two cells: its step, and the position of its event among each cell's there. That is -1 for a cell that has none.
type Parting struct {
	Step     int
	Events   [2]int
	Sentence string
}

// Part returns nil if the two do not diverge.
func Part(a, b trace.Cell) *Parting {
	x, y := summarize([]trace.Cell{a}), summarize([]trace.Cell{b})
	found := Diverge(x, y)
	if len(found) == 0 {
		return nil
	}
	step := slices.IndexFunc(a.Steps, func(s trace.Step) bool { return s.Label() == found[0].Step })
	views := [2]trace.View{a.Views()[step], b.Views()[step]}
	var partings []Parting
	// The outcome is listed first, and is the first difference only if no object's is as early.
	for _, d := range slices.Backward(found) {
		if d.Step == found[0].Step {
			partings = append(partings, Parting{Step: step, Events: eventsOf(d, views, x.Steps[step], y.Steps[step]), Sentence: d.InItsStep()})
		}
	}
	return new(slices.MinFunc(partings, func(p, q Parting) int { return p.earliest() - q.earliest() }))
}

// earliest puts a divergence with no event last, as the end of a step is.
func (p Parting) earliest() int {
	earliest := math.MaxInt32
	for _, position := range p.Events {
		if position >= 0 {
			earliest = min(earliest, position)
		}
	}
	return earliest
}

func eventsOf(d results.Divergence, views [2]trace.View, x, y expected.Facts) (positions [2]int) {
	for side, view := range views {
		switch d.In {
		case results.InLife:
			positions[side] = lifeEvent(view, d.Object, sharedStart(x.Lives[d.Object], y.Lives[d.Object]))
		case results.InContent:
			positions[side] = slices.IndexFunc(view.Events, func(e trace.Event) bool { return view.Namer.Event(e) == d.Object && len(e.Changed) > 0 })
		case results.InOrder:
			first, second := Inversion(x, y)
			positions[side] = momentEvent(view, []string{first, second}[side])
		default:
			positions[side] = slices.IndexFunc(view.Events, func(e trace.Event) bool { return view.Broke() && e.Action == trace.Rejected })
		}
	}
	return positions
}

func sharedStart(a, b trace.Life) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// lifeEvent finds what follows the shared start of an object's life, or else its refusal.
func lifeEvent(view trace.View, id trace.ID, shared int) int {
	own := slices.DeleteFunc(view.Requests(), func(e trace.Event) bool {
		return view.Namer.Event(e) != id || e.Action == trace.Updated || e.Action == trace.Rejected
	})
	if shared < len(own) {
		return positionOf(view, own[shared])
	}
	return slices.IndexFunc(view.Events, func(e trace.Event) bool { return view.Namer.Event(e) == id && e.Action == trace.Rejected })
}

func momentEvent(view trace.View, name string) int {
	for _, m := range moments(view, nil) {
		if m.name == name {
			return positionOf(view, m.Event)
		}
	}
	return -1
}

func positionOf(view trace.View, request trace.Event) int {
	return slices.IndexFunc(view.Events, func(e trace.Event) bool {
		return e.ResourceVersion == request.ResourceVersion && e.Ref == request.Ref && e.Action != trace.Rejected
	})
}
