package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// moment is an event whose place in the order can mean something.
type moment struct {
	trace.Event
	// name is the same in every cell, such as "Job/x created" or "Job/x created #2".
	name string
}

func (m moment) isEnd() bool { return m.Action == trace.Completed || m.Action == trace.Crashed }

// moments keeps what an engine asked for, and the ends of hooks, which it may wait for.
func moments(view trace.View, looping map[trace.ID]bool) []moment {
	var sequence []moment
	seen := map[string]int{}
	for _, e := range view.Requests() {
		id, m := view.Namer.Event(e), moment{Event: e}
		asked := e.ByEngine() && (e.Action == trace.Created || e.Action == trace.Deleted)
		if looping[id] || (!asked && (!m.isEnd() || e.Hook == "")) {
			continue
		}
		m.name = fmt.Sprintf("%s %s", id, e.Action)
		if seen[m.name]++; seen[m.name] > 1 {
			m.name += fmt.Sprintf(" #%d", seen[m.name])
		}
		sequence = append(sequence, m)
	}
	return sequence
}

// joins marks the neighbours whose order may be chance. Five repeats alone would keep such an order one time in sixteen.
func joins(sequence []moment, tool trace.Tool, op trace.Op) []bool {
	joined := make([]bool, len(sequence))
	for i := 1; i < len(sequence); i++ {
		joined[i] = sameBatch(sequence[i-1], sequence[i], tool, op)
	}
	// A hook ends when it likes, so nothing between the batch that created it and its end is ordered against that end.
	// reach[i] is the furthest end that joins everything from position i on.
	reach, after := make([]int, len(sequence)+1), map[string]int{}
	batchEnd := len(sequence)
	for i := len(sequence) - 1; i >= 0; i-- {
		if sequence[i].Action == trace.Created {
			after[sequence[i].UID] = batchEnd
		}
		if !joined[i] {
			batchEnd = i
		}
	}
	for i, m := range sequence {
		if m.isEnd() {
			reach[after[m.UID]] = i
		}
	}
	for i, furthest := 1, 0; i < len(sequence); i++ {
		furthest = max(furthest, reach[i-1])
		joined[i] = joined[i] || i <= furthest
	}
	return joined
}

func sameBatch(a, b moment, tool trace.Tool, op trace.Op) bool {
	return a.Action == b.Action && !a.isEnd() && tool.SideBySide(a.Event, b.Event, op)
}

// stableOrder cuts the sequence only where every repeat has the same events before the cut, and none joins its two sides.
// The repeats must have the same moments.
func stableOrder(repeats []observation) []expected.Words {
	first := repeats[0].sequence
	position := map[string]int{}
	for i, m := range first {
		position[m.name] = i
	}
	noCut := make([]bool, len(first)+1)
	for _, repeat := range repeats {
		if len(repeat.sequence) != len(first) {
			return nil
		}
		furthest := -1
		for i, m := range repeat.sequence {
			noCut[i] = noCut[i] || repeat.joined[i] || furthest >= i
			furthest = max(furthest, position[m.name])
		}
	}
	var groups []expected.Words
	for i, m := range first {
		if i == 0 || !noCut[i] {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], m.name)
	}
	for _, group := range groups {
		slices.Sort(group)
	}
	return groups
}

// inversion finds a pair that order has one way round and rank the other. It ignores what rank lacks.
func inversion(order []expected.Words, rank map[string]int) (first, second string, found bool) {
	latest := ""
	for _, group := range order {
		next := latest
		for _, name := range group {
			position, known := rank[name]
			if !known {
				continue
			}
			if latest != "" && position < rank[latest] {
				return latest, name, true
			}
			if next == "" || position > rank[next] {
				next = name
			}
		}
		latest = next
	}
	return "", "", false
}

func (o observation) positions() map[string]int {
	rank := map[string]int{}
	for i, m := range o.sequence {
		rank[m.name] = i
	}
	return rank
}

// comparableRanks ranks b's moments, without those that a has another number of: the second creation there may be the first here.
func comparableRanks(a, b []expected.Words) map[string]int {
	balance := map[string]int{}
	for sign, order := range map[int][]expected.Words{1: a, -1: b} {
		for _, name := range slices.Concat(order...) {
			balance[withoutNumber(name)] += sign
		}
	}
	rank := map[string]int{}
	for i, group := range b {
		for _, name := range group {
			if balance[withoutNumber(name)] == 0 {
				rank[name] = i
			}
		}
	}
	return rank
}

func withoutNumber(name string) string {
	name, _, _ = strings.Cut(name, " #")
	return name
}

// momentWords turns "Job/x created #2" into "Job/x is created again".
func momentWords(name string) string {
	plain := withoutNumber(name)
	words := strings.NewReplacer(" created", " is created", " deleted", " is deleted", " succeeded", " succeeds", " failed", " fails").Replace(plain)
	if plain != name {
		words += " again"
	}
	return words
}
