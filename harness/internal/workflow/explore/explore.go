// Package explore runs generated charts through the engines, and shrinks each divergence that is new to a scenario.
package explore

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Request is an exploration. If Options.Out holds an earlier one, it goes on from that.
type Request struct {
	Options trial.Options
	// Seed may be nil for that of the earlier exploration, or else a new one.
	Seed  *uint64
	Shard results.Shard
	// Budget counts from when the first cluster is up.
	Budget time.Duration
	// Known holds the scenarios whose mechanisms are left out, and Catalogue those that a find is said to be like.
	Known, Catalogue []*scenario.Scenario
	// Status is told how far it has got, every second.
	Status func(string)
}

// explorer is an exploration while it runs.
type explorer struct {
	Request
	runner           *runner
	known, catalogue library

	// mu guards the rest.
	mu sync.Mutex
	*state
	// seen has the sightings of each case that was run while shrinking, since many shrink through the same small ones.
	seen map[string][]signature.Sighting
	// followed has the name of each suspect that has been taken up.
	followed map[string]bool
}

var errBudgetSpent = errors.New("the budget is spent")

// Run explores until the budget is spent or the user interrupts. It returns the run's folder too. Only bad input is an error.
func Run(ctx context.Context, request Request) (*results.Exploration, string, error) {
	earlier, err := readState(request.Options.Out)
	if err != nil {
		return nil, "", err
	}
	request.Options.Faults.Budget = request.Budget
	e := &explorer{
		Request:   request,
		runner:    newRunner(request.Options),
		known:     newLibrary(request.Known),
		catalogue: newLibrary(request.Catalogue),
		followed:  map[string]bool{},
		seen:      map[string][]signature.Sighting{},
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer e.runner.close()
	defer stop(nil)
	first, err := e.runner.usual.take(ctx)
	if err != nil {
		return nil, "", err
	}
	first.users.Done()
	if err := e.begin(earlier, first.Results()); err != nil {
		return nil, "", err
	}
	started := time.Now()
	defer time.AfterFunc(e.Budget, func() { stop(errBudgetSpent) }).Stop()
	if err := e.work(ctx); ctx.Err() == nil {
		e.Run.AddProblem(err.Error())
	}
	e.Run.Seconds += time.Since(started).Round(time.Second).Seconds()
	if err := e.save(); err != nil {
		e.Run.AddProblem(err.Error())
	}
	return e.Run, e.Options.Out, nil
}

// begin takes a run with no cells, which says what the engines are.
func (e *explorer) begin(earlier *state, empty *results.Run) error {
	columns := slices.SortedFunc(slices.Values(empty.Columns), trace.Column.Compare)
	e.state = earlier
	if earlier == nil {
		e.state = &state{FormatVersion: stateFormat, Columns: columns, Run: &results.Exploration{Run: *empty}}
		e.Run.Search.Finds = []results.Find{}
	} else if !slices.Equal(earlier.Columns, columns) {
		return fault.Inputf("%s holds an exploration of %s: name those with --engine, or another folder with --out",
			e.Options.Out, strings.Join(trace.Names(earlier.Columns), ","))
	}
	g := &e.Generator
	seed := g.Seed
	if e.Seed != nil {
		seed = *e.Seed
	} else if earlier == nil {
		seed = uint64(rand.Uint32())
	}
	first, stride := max(0, e.Shard.Index-1), max(1, e.Shard.Count)
	if g.Seed != seed || g.Stride != stride || g.Position%stride != first {
		g.Seed, g.Position, g.Stride = seed, first, stride
	}
	e.counts().Seed = seed
	e.Run.Hookdiff, e.Run.Problem = trial.Version(), ""
	if err := e.Options.PrepareOut(); err != nil {
		return err
	}
	e.Options.Progress.Note(fmt.Sprintf("exploring with --seed %d for %s, in %s; Ctrl-C keeps what has been found", seed, e.Budget, e.Options.Out))
	return e.save()
}

func (e *explorer) counts() *results.Search { return &e.Run.Search }

func (e *explorer) save() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.counts().Waiting = len(e.Leads)
	e.counts().Undecided = len(slices.DeleteFunc(slices.Clone(e.Leads), func(l *lead) bool { return len(l.Sighting.Columns) < 2 }))
	return e.write(e.Options.Out)
}

// work always ends with an error, which is that of ctx unless something broke.
func (e *explorer) work(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	workers := max(1, e.Options.Parallel(e.Run.Cluster.Type)/min(len(e.Columns), 3))
	for i := range workers {
		// A third of the workers only try new charts, which may bring a smaller case for a lead that waits.
		next := e.shrinkOrTry
		// With failures all but one do, since they also follow up what their failures show.
		if i < workers/3 || (len(e.Options.Faults.Kinds) > 0 && i > 0) {
			next = e.tryNext
		}
		group.Go(func() error {
			for {
				if err := next(ctx); err != nil {
					return err
				}
			}
		})
	}
	group.Go(func() error { return e.watch(ctx) })
	return group.Wait()
}

// watch keeps the live line, and the state on disk, up to date.
func (e *explorer) watch(ctx context.Context) error {
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	for seconds := 1; ; seconds++ {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ticks.C:
		}
		e.Status(e.status(time.Duration(seconds) * time.Second))
		if seconds%30 != 0 {
			continue
		}
		if err := e.save(); err != nil {
			return err
		}
	}
}

func (e *explorer) status(elapsed time.Duration) string {
	e.mu.Lock()
	defer e.mu.Unlock()
	counts := e.counts()
	return fmt.Sprintf("%s of %s: %d charts tried, %d combinations covered, %d found, %d to shrink",
		elapsed, e.Budget, counts.Charts, counts.Combinations, len(counts.Finds), len(e.Leads))
}

// shrinkOrTry stands back while another worker shrinks. Its runs come one after another, so they are slow to end on a full machine.
func (e *explorer) shrinkOrTry(ctx context.Context) error {
	if l := e.takeLead(); l != nil {
		return e.follow(ctx, l)
	}
	if e.isShrinking() {
		return kubeapi.Sleep(ctx, time.Second/4)
	}
	return e.tryNext(ctx)
}

func (e *explorer) tryNext(ctx context.Context) error {
	e.mu.Lock()
	c := e.Generator.Next()
	e.mu.Unlock()
	t, err := e.runner.try(ctx, c, nil, 1)
	if err != nil {
		return err
	}
	e.note(c, t)
	suspects, err := e.againstFresh(ctx, c, t)
	if err == nil {
		err = e.pursueAll(ctx, c, suspects)
	}
	if err != nil {
		return err
	}
	return e.disturb(ctx, c, t)
}

// note counts a new chart, and keeps what it shows that nothing explains.
func (e *explorer) note(c generate.Case, t outcome) {
	sightings := t.sightings(everyCell)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.countBreaks(c, t.breaks)
	counts := e.counts()
	counts.Charts++
	counts.Cells.Exploring += len(t.run.Cells)
	counts.Seconds.Exploring += t.seconds
	counts.Combinations = len(e.Generator.Covered)
	counts.Sightings += len(sightings)
	if trouble := t.trouble(e.Columns); trouble != "" {
		e.Options.Progress.Note(fmt.Sprintf("the chart with %s proves nothing under %s", c, trouble))
		counts.Inconclusive++
	}
	for _, seen := range sightings {
		e.Leads = append(e.Leads, &lead{Sighting: seen, Case: c.Through(seen.Step), Generated: c})
	}
	e.dropExplained()
}
