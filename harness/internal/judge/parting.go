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
	found := Diverge(Summarize([]trace.Cell{a}), Summarize([]trace.Cell{b}))
	if len(found) == 0 {
		return nil
	}
	step := slices.IndexFunc(a.Steps, func(s trace.Step) bool { return s.Label() == found[0].Step })
	sides := [2]observation{observe(a)[step], observe(b)[step]}
	parting := &Parting{Step: step}
	var next [2]int
	taken := map[string]bool{}
	for {
		var heads [2][]moment
		for side, o := range sides {
			for next[side] < len(o.sequence) && taken[o.sequence[next[side]].name] {
				next[side]++
			}
			heads[side] = o.batchAt(next[side])
		}
		common := false
		for _, m := range heads[0] {
			if !taken[m.name] && slices.ContainsFunc(heads[1], func(other moment) bool { return other.name == m.name }) {
				taken[m.name], common = true, true
			}
		}
		if common {
			continue
		}
		for side, head := range heads {
			if len(head) > 0 {
				parting.Events[side] = &head[0].Event
			}
		}
		return parting
	}
}

// batchAt returns the moment at i with those that follow it in no particular order.
func (o observation) batchAt(i int) []moment {
	end := min(i+1, len(o.sequence))
	for end < len(o.sequence) && o.joined[end] {
		end++
	}
	return o.sequence[i:end]
}
