package judge

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Parting is where two cells first part: the step, and each cell's event there. An event is nil for a cell that has no more.
type Parting struct {
	Step   int
	Events [2]*trace.Event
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
	parting := &Parting{Step: step}
	for i, side := range sides {
		if side.next < len(side.sequence) {
			parting.Events[i] = &side.sequence[side.next].Event
		}
	}
	return parting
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
