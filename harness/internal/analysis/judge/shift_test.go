package judge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var patched = trace.ParseColumn("helm@3.22.1+local")

// repeatsOf gives so many of the repeats a further object.
func repeatsOf(column trace.Column, leaking, all int) []trace.Cell {
	return slices.Concat(
		slices.Repeat([]trace.Cell{install(column, []string{"a"})}, all-leaking),
		slices.Repeat([]trace.Cell{install(column, []string{"a", "leaked"})}, leaking))
}

func TestADifferenceMustOutlastLuck(t *testing.T) {
	for _, c := range []struct {
		base, head, repeats, needs int
		differs                    bool
	}{
		{0, 0, 1, 0, false},
		{0, 1, 1, 6, false},
		{0, 6, 6, 6, true},
		{0, 5, 6, 20, false},
		{0, 4, 20, 20, false},
		{8, 13, 20, 20, false},
		{0, 9, 20, 20, true},
		{10, 0, 20, 20, true},
	} {
		shift := ShiftOf(repeatsOf(helm, c.base, c.repeats), repeatsOf(patched, c.head, c.repeats))
		if shift.Needs != c.needs || (len(shift.Divergences) > 0) != c.differs {
			t.Errorf("%+v: needs %d, and has %v", c, shift.Needs, shift.Divergences)
		}
	}
}

func TestARaceHidesNoSteadyChange(t *testing.T) {
	head := slices.Repeat([]trace.Cell{install(patched, []string{"b"}), install(patched, []string{"b", "leaked"})}, 10)
	got := names(ShiftOf(repeatsOf(helm, 10, 20), head).Divergences)
	if want := []string{"install life of ConfigMap/a", "install life of ConfigMap/b"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTwoBuildsThatRaceAlikeSeldomDiffer(t *testing.T) {
	random, differing := rand.New(rand.NewPCG(7, 8)), 0
	leaks := func() (count int) {
		for range racingRepeats {
			count += random.IntN(2)
		}
		return count
	}
	for range 500 {
		if len(ShiftOf(repeatsOf(helm, leaks(), racingRepeats), repeatsOf(patched, leaks(), racingRepeats)).Divergences) > 0 {
			differing++
		}
	}
	if differing > 2 {
		t.Errorf("they differ in %d of 500", differing)
	}
}

func TestAnOrderDiffersOnlyOnceItHasBeenRepeated(t *testing.T) {
	forward, backward := []trace.Cell{install(helm, []string{"a", "b"})}, []trace.Cell{install(patched, []string{"b", "a"})}
	if shift := ShiftOf(forward, backward); shift.Needs != steadyRepeats || len(shift.Divergences) > 0 {
		t.Errorf("one repeat gives %+v", shift)
	}
	if got := names(ShiftOf(slices.Repeat(forward, 6), slices.Repeat(backward, 6)).Divergences); !slices.Equal(got, []string{"install order"}) {
		t.Errorf("six give %v", got)
	}
}
