package explore

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/shrink"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// pointsPerChart is small, since another chart is likelier to show something new than another point of the same.
const pointsPerChart = 4

// breach is what one failure made a case do under one column.
type breach struct {
	results.Finding
	probe probe.Probe
}

func (b breach) fault() trace.Fault { return *b.probe.Steps[len(b.probe.Steps)-1].Fault }

// name is the same for one mechanism in any chart, so that what a tool does to all alike is found once.
func (b breach) name() string {
	step := b.probe.Steps[len(b.probe.Steps)-1]
	return strings.Join([]string{b.Columns[0].Tool, string(step.Op), string(step.Fault.Kind), b.Rule}, "-")
}

// disturb tries a few of the points of a chart that has just run, and follows up what is new.
func (e *explorer) disturb(ctx context.Context, c generate.Case, clean outcome) error {
	probes := probe.Faults(clean.scenario, clean.run.Cells, e.Options.Faults.Kinds)
	if len(probes) == 0 {
		return nil
	}
	e.mu.Lock()
	random := rand.New(rand.NewPCG(e.counts().Seed, uint64(e.counts().Charts)))
	for _, p := range probes {
		e.counts().Faults.Points += len(p.Columns)
	}
	e.mu.Unlock()
	random.Shuffle(len(probes), func(a, b int) { probes[a], probes[b] = probes[b], probes[a] })
	breaches, count, err := e.breachesOf(ctx, c, clean, probes[:min(len(probes), pointsPerChart)])
	e.mu.Lock()
	e.counts().Faults.Tried += count.Tried
	e.counts().Faults.Missed += count.Missed
	e.mu.Unlock()
	for _, b := range breaches {
		if err == nil && e.takeUp(b.name()) {
			err = e.followBreach(ctx, c, b)
		}
	}
	return err
}

func (e *explorer) takeUp(name string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	isNew := !e.followed[name] && !slices.ContainsFunc(e.counts().Finds, func(find results.Find) bool { return find.Name == name })
	e.followed[name] = true
	return isNew
}

func (e *explorer) breachesOf(ctx context.Context, c generate.Case, clean outcome, probes []probe.Probe) (breaches []breach, _ results.FaultCount, _ error) {
	check, err := e.Options.Faults.Disturb(clean.run, probes, func(variants []*scenario.Scenario) (*results.Run, error) {
		return e.runner.laneFor(c).run(ctx, 1, variants...)
	})
	for _, f := range finding.Find(check) {
		at := slices.IndexFunc(probes, func(p probe.Probe) bool { return p.Name == f.Probe })
		if at >= 0 && f.Severity != results.Info {
			f.Columns = f.Columns[:1]
			breaches = append(breaches, breach{Finding: f, probe: probes[at]})
		}
	}
	return breaches, *check.Request.Faults, err
}

// again looks for the same breach, after the same failure, in another case.
func (e *explorer) again(ctx context.Context, c generate.Case, b breach) (_ breach, shows bool, err error) {
	clean, err := e.runner.try(ctx, c, b.Columns, 1)
	if err != nil {
		return b, false, err
	}
	probes := probe.Faults(clean.scenario, clean.run.Cells, trace.Failures)
	probes = slices.DeleteFunc(probes, func(p probe.Probe) bool {
		other := breach{Finding: b.Finding, probe: p}
		return other.fault().String() != b.fault().String() || other.name() != b.name()
	})
	breaches, _, err := e.breachesOf(ctx, c, clean, probes)
	at := slices.IndexFunc(breaches, func(other breach) bool { return other.name() == b.name() })
	if at < 0 {
		return b, false, err
	}
	return breaches[at], true, err
}

// followBreach shrinks the case, and keeps it as a scenario with the fault in its last step.
func (e *explorer) followBreach(ctx context.Context, c generate.Case, b breach) error {
	isConfirmed := false
	stillShows := func(candidate generate.Case) (shows bool, err error) {
		if len(candidate.Objects) == 0 {
			return false, nil
		}
		if b, shows, err = e.again(ctx, candidate, b); shows {
			c, isConfirmed = candidate, true
		}
		return shows, err
	}
	if _, err := stillShows(c.Through(len(b.probe.Steps) - 1)); err != nil || !isConfirmed {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.counts().Unconfirmed++
		delete(e.followed, b.name())
		return err
	}
	for _, takeApart := range []func(generate.Case) generate.Parts{generate.Case.ByObjects, generate.Case.ByDetails} {
		parts := takeApart(c)
		if _, err := shrink.Subset(parts.All, func(kept []int) (bool, error) { return stillShows(parts.Keep(kept)) }); err != nil {
			return err
		}
	}
	disturbed := b.probe.Scenario
	repeats, err := e.runner.laneFor(c).run(ctx, expected.MinRepeats, disturbed)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(repeats.Cells, func(cell trace.Cell) bool { return cell.Trouble() != "" }) {
		e.Options.Progress.Note(fmt.Sprintf("the repeats of %s prove nothing", b.name()))
		return nil
	}
	find := results.Find{Name: b.name(), Harm: harmOf(b), Sentence: disturbed.Namer().Text(b.Message), Chart: c.String(), Objects: len(c.Objects) + 1, Columns: b.Columns}
	if err := e.keep(find, c, outcome{scenario: disturbed, run: repeats}); err != nil {
		return err
	}
	e.Options.Progress.Note(fmt.Sprintf("found %s: %s", find.Name, find.Sentence))
	return e.save()
}

func harmOf(b breach) results.Harm {
	switch b.Rule {
	case guarantee.LostAfterFailure.Rule():
		return results.HarmLoss
	case guarantee.Blocked.Rule():
		return results.HarmHang
	case guarantee.SkippedAfterFailure.Rule(), guarantee.RepeatedAfterFailure.Rule(), guarantee.DiffersAfterFailure.Rule():
		return results.HarmContent
	default:
		return results.HarmFailure
	}
}
