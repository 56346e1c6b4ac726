package judge

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The repeats that a difference between two builds needs: few if each gives one result, and more if either races.
const (
	steadyRepeats = 6
	racingRepeats = 20
)

// chance is how seldom luck may give a difference that is reported. Six against none in six repeats each is just below it.
const chance = 1.0 / 900

// Shift is how the repeats of one scenario differ between two builds.
type Shift struct {
	// Divergences are those that luck does not explain.
	Divergences []results.Divergence
	// Base and Head are repeats that show the first of them.
	Base, Head trace.Cell
	// Races is true if a build gives more than one result.
	Races bool
	// Has is how many repeats each build has, and Needs how many it must have before the rest can be trusted.
	Has, Needs int
}

// IsOpen is true if the scenario needs more repeats.
func (s Shift) IsOpen() bool { return s.Has < s.Needs }

// repeat is one cell, with what it did.
type repeat struct {
	cell trace.Cell
	expected.Recording
}

// ShiftOf leaves out the cells that are inconclusive.
func ShiftOf(baseCells, headCells []trace.Cell) (shift Shift) {
	shift.Has = len(headCells)
	base, head := conclusiveRepeats(baseCells), conclusiveRepeats(headCells)
	if len(base) == 0 || len(head) == 0 {
		return shift
	}
	usualBase, _ := Behaviour(baseCells)
	usualHead, _ := Behaviour(headCells)
	shift.Races = len(usualBase.Race) > 0 || len(usualHead.Race) > 0
	usual := Diverge(usualBase, usualHead)
	if shift.Races {
		shift.Needs = racingRepeats
	} else if len(usual) > 0 {
		shift.Needs = steadyRepeats
	}
	for _, x := range distinct(base) {
		for _, y := range distinct(head) {
			for _, d := range Diverge(x.Recording, y.Recording) {
				shift.weigh(d, x, y, base, head)
			}
		}
	}
	// An order counts only where it held in every repeat of each build.
	for _, d := range usual {
		if d.In == results.InOrder && min(usualRepeats(usualBase), usualRepeats(usualHead)) >= steadyRepeats {
			shift.add(d, base[0], head[0])
		}
	}
	return shift
}

// weigh adds a divergence between x and y if either's side of it is more frequent under its own build than luck allows.
func (s *Shift) weigh(d results.Divergence, x, y repeat, base, head []repeat) {
	if d.In == results.InOrder {
		return
	}
	for _, side := range []struct {
		shown       repeat
		own, others []repeat
	}{{y, head, base}, {x, base, head}} {
		own, others := countLike(d, side.shown, side.own), countLike(d, side.shown, side.others)
		if luck(own, len(side.own), others, len(side.others)) > chance {
			continue
		}
		if own < len(side.own) || others > 0 {
			d.Sentence += fmt.Sprintf(" It is so in %d of %d repeats under %s, and in %d of %d under the other.",
				own, len(side.own), side.shown.Column.Title(), others, len(side.others))
		}
		s.add(d, x, y)
		return
	}
}

func (s *Shift) add(d results.Divergence, x, y repeat) {
	if len(s.Divergences) == 0 {
		s.Base, s.Head = x.cell, y.cell
	}
	if !slices.Contains(names(s.Divergences), d.Name()) {
		s.Divergences = append(s.Divergences, d)
	}
}

func conclusiveRepeats(cells []trace.Cell) (repeats []repeat) {
	for _, cell := range cells {
		if cell.Trouble() == "" {
			repeats = append(repeats, repeat{cell, summarize([]trace.Cell{cell})})
		}
	}
	return repeats
}

// distinct keeps one repeat of each result.
func distinct(repeats []repeat) (kept []repeat) {
	seen := map[string]bool{}
	for _, r := range repeats {
		if key := signature(observe(r.cell)); !seen[key] {
			seen[key] = true
			kept = append(kept, r)
		}
	}
	return kept
}

func usualRepeats(r expected.Recording) int {
	if len(r.Race) > 0 {
		return r.Race[0].Count
	}
	return r.Repeats
}

func countLike(d results.Divergence, shown repeat, repeats []repeat) (count int) {
	for _, r := range repeats {
		if Side(d, r.Recording) == Side(d, shown.Recording) {
			count++
		}
	}
	return count
}

// Side is what a recording has in the respect in which a divergence is. It holds no object's name, and is "" for an order.
func Side(d results.Divergence, r expected.Recording) string {
	at := slices.IndexFunc(r.Steps, func(step expected.Facts) bool { return step.Step == d.Step })
	switch {
	case at < 0 || d.In == results.InOrder:
		return ""
	case d.In == results.InOutcome:
		return outcomeWords(r.Steps[at])
	case d.In == results.InLife:
		return r.Steps[at].Lives[d.Object].String()
	default:
		return contentOf(r.Steps[at], d.Object)
	}
}

// luck is Fisher's exact test: how likely it is that so many of the repeats with a result fall to one build, if the two are alike.
func luck(own, ownRepeats, others, otherRepeats int) (likelihood float64) {
	all := own + others
	for share := own; share <= min(all, ownRepeats); share++ {
		likelihood += ways(ownRepeats, share) * ways(otherRepeats, all-share) / ways(ownRepeats+otherRepeats, all)
	}
	return likelihood
}

func ways(of, chosen int) float64 {
	count, _ := new(big.Int).Binomial(int64(of), int64(chosen)).Float64()
	return count
}
