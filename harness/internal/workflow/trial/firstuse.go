package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// splitByReadiness has nothing later where waiting is short, or where all engines must share the clusters that are kept.
func (o Options) splitByReadiness() (first, later []string) {
	cache, err := o.Cache()
	if err != nil || o.Download || o.Retain {
		return o.Engines, nil
	}
	return engines.SplitByReadiness(cache, o.Engines)
}

// runWhileBuilding runs the first engines while the later ones are built, and then those.
func (t *Trials) runWhileBuilding(ctx context.Context, scenarios []*scenario.Scenario, first, later []string) (*results.Run, error) {
	all := t.Options.Engines
	t.Options.Engines = first
	err := t.openFor(ctx, scenarios)
	t.Options.Engines = all
	if err != nil {
		r := t.session.Results()
		r.Hookdiff = Version()
		return r, err
	}
	t.Options.Progress.Note(fmt.Sprintf("running %s while %s is built", phrase.List(first), phrase.List(later)))
	buildCtx, stopBuilding := context.WithCancel(ctx)
	var building errgroup.Group
	building.Go(func() error {
		cache, err := t.Options.Cache()
		if err == nil {
			_, err = engines.Get(buildCtx, cache, later)
		}
		return err
	})
	defer func() {
		stopBuilding()
		_ = building.Wait()
	}()

	early, err := t.runAtOnce(ctx, scenarios)
	if err != nil || early.Problem != "" {
		return early, err
	}
	if err := errors.Join(t.Close(), building.Wait()); err != nil {
		return early, err
	}
	if err := t.openFor(ctx, scenarios); err != nil {
		return early, err
	}
	rest, err := t.runAtOnce(ctx, onlyUnder(scenarios, without(t.session.Results().Columns, early.Columns)))
	return joinColumns(early, rest), err
}

func without(columns, others []trace.Column) []trace.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(column trace.Column) bool { return slices.Contains(others, column) })
}

func onlyUnder(scenarios []*scenario.Scenario, columns []trace.Column) []*scenario.Scenario {
	var narrowed []*scenario.Scenario
	for _, s := range scenarios {
		own := *s
		own.Columns = slices.DeleteFunc(slices.Clone(columns), func(column trace.Column) bool {
			return s.Columns != nil && !slices.Contains(s.Columns, column)
		})
		narrowed = append(narrowed, &own)
	}
	return narrowed
}

// joinColumns returns the run that one session of all the columns would have given. rest names all of them.
func joinColumns(early, rest *results.Run) *results.Run {
	position := map[string]int{}
	for i, s := range rest.Scenarios {
		position[s.Name] = i
	}
	rest.Started = early.Started
	rest.Seconds += early.Seconds
	rest.Cells = slices.Concat(early.Cells, rest.Cells)
	slices.SortFunc(rest.Cells, func(a, b trace.Cell) int {
		return cmp.Or(
			cmp.Compare(position[a.Scenario], position[b.Scenario]),
			cmp.Compare(a.Repeat, b.Repeat),
			cmp.Compare(slices.Index(rest.Columns, a.Column), slices.Index(rest.Columns, b.Column)))
	})
	return rest
}
