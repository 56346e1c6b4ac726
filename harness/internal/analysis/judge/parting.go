package judge

import (
	"slices"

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
			if found := Part(shown(a), shown(b)); found != nil {
				a.Partings[b.Column] = results.Parting{Step: found.Step, Event: found.Events[0]}
				b.Partings[a.Column] = results.Parting{Step: found.Step, Event: found.Events[1]}
			}
		}
	}
}

// Parting is where two cells first part: the step, and a position among each cell's events there. It is -1 for a cell that has no more.
type Parting struct {
	Step   int
	Events [2]int
}

// Part returns nil if the two do not diverge. It passes over events whose order is chance.
func Part(a, b trace.Cell) *Parting {
	found := Diverge(summarize([]trace.Cell{a}), summarize([]trace.Cell{b}))
	if len(found) == 0 {
		return nil
	}
	step := slices.IndexFunc(a.Steps, func(s trace.Step) bool { return s.Label() == found[0].Step })
	sides, taken := [2]*cursor{{observation: observe(a)[step]}, {observation: observe(b)[step]}}, map[string]bool{}
	for moved := true; moved; {
		moved = false
		for i, side := range sides {
			for _, m := range side.advance(taken) {
				moved = true
				taken[m.name] = taken[m.name] || sides[1-i].offered[m.name]
			}
		}
	}
	parting := &Parting{Step: step, Events: [2]int{-1, -1}}
	views := [2]trace.View{a.Views()[step], b.Views()[step]}
	for i, side := range sides {
		events := views[i].Events
		if side.next < len(side.sequence) {
			m := side.sequence[side.next]
			parting.Events[i] = slices.IndexFunc(events, func(e trace.Event) bool {
				return e.ResourceVersion == m.ResourceVersion && e.Ref == m.Ref && e.Action != trace.Rejected
			})
			events = events[:parting.Events[i]]
		}
		if at := slices.IndexFunc(events, func(e trace.Event) bool { return isOwn(e, views[i], views[1-i]) }); at >= 0 {
			parting.Events[i] = at
		}
	}
	return parting
}

// isOwn is true for a refusal, or a change of content, that the other side does not have. Neither has a place in the order.
func isOwn(e trace.Event, own, other trace.View) bool {
	counts := func(e trace.Event) bool { return e.Action == trace.Rejected || len(e.Changed) > 0 }
	return counts(e) && !slices.ContainsFunc(other.Events, func(theirs trace.Event) bool {
		return counts(theirs) && theirs.Action == e.Action && other.Namer.Event(theirs) == own.Namer.Event(e)
	})
}

// cursor walks one side's moments, a batch at a time. A batch is those that come in no particular order.
type cursor struct {
	observation
	// next is the first moment that the other side has not matched, and end the end of its batch.
	next, end int
	offered   map[string]bool
}

// advance returns the next batch once all of the last one is taken, or else nothing.
func (c *cursor) advance(taken map[string]bool) []moment {
	for c.next < len(c.sequence) && taken[c.sequence[c.next].name] {
		c.next++
	}
	if c.next < c.end || c.next == len(c.sequence) {
		return nil
	}
	c.offered = map[string]bool{}
	for c.end = c.next; c.end == c.next || (c.end < len(c.sequence) && c.joined[c.end]); c.end++ {
		c.offered[c.sequence[c.end].name] = true
	}
	return c.sequence[c.next:c.end]
}
