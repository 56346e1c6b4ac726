package explore

import (
	"context"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/shrink"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// suspect is something wrong under one column, which only a second run of the case shows.
type suspect struct {
	// Find has the same name for one mechanism in any chart, so that what a tool does to all alike is found once.
	results.Find
	// scenario shows it.
	scenario *scenario.Scenario
	// look returns the suspects of another case, as far as they may be this one.
	look func(context.Context, generate.Case) ([]suspect, error)
}

// pursueAll follows up those that are new.
func (e *explorer) pursueAll(ctx context.Context, c generate.Case, suspects []suspect) error {
	for _, s := range suspects {
		if !e.takeUp(s.Name) {
			continue
		}
		if err := e.pursue(ctx, c, s); err != nil {
			return err
		}
	}
	return nil
}

func (e *explorer) takeUp(name string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	isNew := !e.followed[name] && !slices.ContainsFunc(e.counts().Finds, func(find results.Find) bool { return find.Name == name })
	e.followed[name] = true
	return isNew
}

// pursue shrinks the case, and keeps it as a scenario.
func (e *explorer) pursue(ctx context.Context, c generate.Case, s suspect) error {
	isConfirmed := false
	stillShows := func(candidate generate.Case) (bool, error) {
		if len(candidate.Objects) == 0 {
			return false, nil
		}
		others, err := s.look(ctx, candidate)
		at := slices.IndexFunc(others, func(other suspect) bool { return other.Name == s.Name })
		if at >= 0 {
			c, s, isConfirmed = candidate, others[at], true
		}
		return at >= 0, err
	}
	if _, err := stillShows(c.Through(len(s.scenario.Steps) - 1)); err != nil || !isConfirmed {
		e.mu.Lock()
		defer e.mu.Unlock()
		if err == nil {
			e.counts().Unconfirmed++
		}
		delete(e.followed, s.Name)
		return err
	}
	for _, takeApart := range []func(generate.Case) generate.Parts{generate.Case.ByObjects, generate.Case.BySteps, generate.Case.ByDetails} {
		parts := takeApart(c)
		if _, err := shrink.Subset(parts.All, func(kept []int) (bool, error) { return stillShows(parts.Keep(kept)) }); err != nil {
			return err
		}
	}
	repeats, err := e.runner.laneFor(c).run(ctx, expected.MinRepeats, s.scenario)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(repeats.Cells, func(cell trace.Cell) bool { return cell.Trouble() != "" }) {
		e.Options.Progress.Note(fmt.Sprintf("the repeats of %s prove nothing", s.Name))
		return nil
	}
	s.Chart, s.Objects = c.String(), len(c.Objects)+1
	if err := e.keep(s.Find, c, outcome{scenario: s.scenario, run: repeats}); err != nil {
		return err
	}
	e.Options.Progress.Note(fmt.Sprintf("found %s: %s", s.Name, s.Sentence))
	return e.save()
}
