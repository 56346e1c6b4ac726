package run

import (
	"slices"
	"strings"
	"testing"
)

func TestASeedGivesOneOrderAndLosesNoJob(t *testing.T) {
	var jobs []*job
	for _, name := range strings.Split("abcdefghij", "") {
		jobs = append(jobs, &job{release: name})
	}
	one, two := uint64(1), uint64(2)
	shuffled := startOrder(jobs, &one)
	if !slices.Equal(shuffled, startOrder(jobs, &one)) || slices.Equal(shuffled, startOrder(jobs, &two)) || slices.Equal(shuffled, jobs) {
		t.Error("the order does not follow from the seed")
	}
	slices.SortFunc(shuffled, func(a, b *job) int { return strings.Compare(a.release, b.release) })
	if !slices.Equal(shuffled, jobs) {
		t.Error("a job was lost")
	}
}
