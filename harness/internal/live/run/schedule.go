package run

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// job is a cell that is yet to run.
type job struct {
	scenario           *scenario.Scenario
	footprint          footprint
	engine             engine.Engine
	site               *site
	release, namespace string
	cell               *trace.Cell
}

// length guesses how long a job holds things up, so that the long ones start first.
func (j *job) length() int {
	// Those that keep others out go last, when the cluster is emptying anyway.
	if j.footprint.alone {
		return -1
	} else if j.footprint.crds {
		return 0
	}
	length := len(j.scenario.Steps)
	if len(j.footprint.shared) > 0 {
		length += 100
	}
	if recording := j.scenario.Expected.Find(j.engine.Column()); recording != nil {
		for _, step := range recording.Steps {
			if length += len(step.Order); step.TimedOut {
				length += 30
			}
		}
	}
	return length
}

// startOrder puts the long jobs first, or with a seed shuffles them.
func startOrder(jobs []*job, seed *uint64) []*job {
	ordered := slices.Clone(jobs)
	if seed != nil {
		random := rand.New(rand.NewPCG(*seed, 0))
		random.Shuffle(len(ordered), func(a, b int) { ordered[a], ordered[b] = ordered[b], ordered[a] })
		return ordered
	}
	lengths := map[*job]int{}
	for _, j := range ordered {
		lengths[j] = j.length()
	}
	slices.SortStableFunc(ordered, func(a, b *job) int { return cmp.Compare(lengths[b], lengths[a]) })
	return ordered
}

// turns tracks what the running jobs of one site hold, whichever call of Run they belong to.
type turns struct {
	mu      sync.Mutex
	running int
	// company is the footprint of the job that started last, which those that run are all like.
	company footprint
	held    map[trace.Ref]bool
	// disturbers counts those that have servers of their own for a fault.
	disturbers int
}

// crdJobs is how many cells with CRDs run at once.
const crdJobs = 5

func (t *turns) admits(j *job) bool {
	f := j.footprint
	fits := !f.alone && !t.company.alone && f.crds == t.company.crds && f.settings == t.company.settings && (!f.crds || t.running < crdJobs)
	if j.disturbsServers(j.engine) && t.disturbers >= runtime.NumCPU()+1 {
		return false
	}
	return t.running == 0 || (fits && !slices.ContainsFunc(f.shared, func(ref trace.Ref) bool { return t.held[ref] }))
}

// take starts the job's turn, if the site admits it now.
func (t *turns) take(j *job) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.admits(j) {
		return false
	}
	t.running++
	if j.disturbsServers(j.engine) {
		t.disturbers++
	}
	t.company = j.footprint
	if t.held == nil {
		t.held = map[trace.Ref]bool{}
	}
	for _, ref := range j.footprint.shared {
		t.held[ref] = true
	}
	return true
}

func (t *turns) release(j *job) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running--
	if j.disturbsServers(j.engine) {
		t.disturbers--
	}
	for _, ref := range j.footprint.shared {
		delete(t.held, ref)
	}
}

// schedule runs up to limit jobs at once, each as soon as its site admits it and no earlier one. When ctx ends it starts no more, and waits for those that run.
func schedule(ctx context.Context, jobs []*job, limit int, work func(*job)) {
	waiting := slices.Clone(jobs)

	// A cell's start is its hungriest part. Once each core has one, spreading the starts keeps them from eating into each other's timeouts.
	pace := time.NewTicker(200 * time.Millisecond / time.Duration(runtime.NumCPU()))
	defer pace.Stop()
	done, running := make(chan *job), 0
	startNext := func() (started bool) {
		if running >= limit || ctx.Err() != nil {
			return false
		}
		i := slices.IndexFunc(waiting, func(j *job) bool { return j.site.turns.take(j) })
		if i < 0 {
			return false
		}
		j := waiting[i]
		waiting = slices.Delete(waiting, i, i+1)
		running++
		go func() {
			work(j)
			done <- j
		}()
		return true
	}
	for running > 0 || (len(waiting) > 0 && ctx.Err() == nil) {
		if running < runtime.NumCPU() && startNext() {
			continue
		}
		select {
		case j := <-done:
			j.site.turns.release(j)
			running--
		case <-pace.C:
			startNext()
		}
	}
}
