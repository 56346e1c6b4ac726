package run

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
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

// overlaps runs the jobs with engines that only take their time, and returns the pairs that ran side by side.
func overlaps(t *testing.T, limit int, footprints map[string]footprint) (pairs []string) {
	synctest.Test(t, func(t *testing.T) {
		var jobs []*job
		place := new(site)
		for _, name := range slices.Sorted(maps.Keys(footprints)) {
			jobs = append(jobs, &job{scenario: new(scenario.Scenario), release: name, footprint: footprints[name], site: place})
		}
		var mu sync.Mutex
		running, ran := sets.New[string](), 0
		schedule(t.Context(), jobs, limit, func(j *job) {
			mu.Lock()
			for _, other := range sets.List(running) {
				pairs = append(pairs, min(other, j.release)+max(other, j.release))
			}
			running.Insert(j.release)
			mu.Unlock()
			// The later ones end well before the first, so that what follows it meets none of them by chance.
			time.Sleep(time.Minute - time.Duration(j.release[0]-'a')*time.Second)
			mu.Lock()
			defer mu.Unlock()
			running.Delete(j.release)
			ran++
		})
		if ran != len(jobs) {
			t.Errorf("%d of %d jobs ran", ran, len(jobs))
		}
	})
	slices.Sort(pairs)
	return pairs
}

func TestOnlyJobsThatCannotMeetRunSideBySide(t *testing.T) {
	role := footprint{shared: []trace.Ref{{Kind: "ClusterRole", Name: "fixed"}}}
	for name, c := range map[string]struct {
		jobs  map[string]footprint
		limit int
		want  string
	}{
		"strangers":          {map[string]footprint{"a": {}, "b": {}, "c": {}}, 3, "ab ac bc"},
		"the limit":          {map[string]footprint{"a": {}, "b": {}}, 1, ""},
		"a name in common":   {map[string]footprint{"a": role, "b": role, "c": {}}, 3, "ac"},
		"one that is alone":  {map[string]footprint{"a": {}, "b": {alone: true}, "c": {}}, 3, "ac"},
		"CRDs keep together": {map[string]footprint{"a": {crds: true}, "b": {}, "c": {crds: true}}, 3, "ac"},
	} {
		if got := strings.Join(overlaps(t, c.limit, c.jobs), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnInterruptStartsNoMoreJobsAndWaitsForTheRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		place, ended := new(site), 0
		schedule(ctx, []*job{{scenario: new(scenario.Scenario), site: place}, {scenario: new(scenario.Scenario), site: place}}, 1, func(*job) {
			cancel()
			time.Sleep(time.Minute)
			ended++
		})
		if ended != 1 {
			t.Errorf("%d jobs ended", ended)
		}
	})
}
