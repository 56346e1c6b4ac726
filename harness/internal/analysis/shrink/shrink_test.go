package shrink

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSubsetKeepsExactlyWhatThePredicateNeeds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		units := random.Perm(random.IntN(60))
		needed := slices.DeleteFunc(slices.Clone(units), func(int) bool { return random.IntN(10) > 0 })
		got, err := Subset(units, func(kept []int) (bool, error) {
			return !slices.ContainsFunc(needed, func(unit int) bool { return !slices.Contains(kept, unit) }), nil
		})
		if err != nil || !slices.Equal(got, needed) {
			t.Fatalf("of %v it kept %v, want %v: %v", units, got, needed, err)
		}
	}
}

func TestSubsetReturnsHowFarItGotWithAnError(t *testing.T) {
	broken, trials := errors.New("the cluster died"), 0
	got, err := Subset([]int{1, 2, 3}, func([]int) (bool, error) {
		trials++
		if trials > 1 {
			return false, broken
		}
		return true, nil
	})
	if !errors.Is(err, broken) || !slices.Equal(got, []int{2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}
