package explore

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// pointsPerChart is small, since another chart is likelier to show something new than another point of the same.
const pointsPerChart = 4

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
	suspects, count, err := e.tryPoints(ctx, c, clean, probes[:min(len(probes), pointsPerChart)])
	e.mu.Lock()
	e.counts().Faults.Tried += count.Tried
	e.counts().Faults.Missed += count.Missed
	e.mu.Unlock()
	if err != nil {
		return err
	}
	return e.pursueAll(ctx, c, suspects)
}

func (e *explorer) tryPoints(ctx context.Context, c generate.Case, clean outcome, probes []probe.Probe) (suspects []suspect, _ results.FaultCount, _ error) {
	check, err := e.Options.Faults.Disturb(clean.run, probes, func(variants []*scenario.Scenario) (*results.Run, error) {
		return e.runner.laneFor(c).run(ctx, 1, variants...)
	})
	for _, f := range finding.Find(check) {
		at := slices.IndexFunc(probes, func(p probe.Probe) bool { return p.Name == f.Probe })
		if at < 0 || f.Severity == results.Info {
			continue
		}
		for _, column := range f.Columns {
			suspects = append(suspects, e.afterFault(f, column, probes[at].Scenario))
		}
	}
	return suspects, *check.Request.Faults, err
}

// afterFault takes a scenario with the fault in its last step.
func (e *explorer) afterFault(f results.Finding, column trace.Column, disturbed *scenario.Scenario) suspect {
	columns, step := []trace.Column{column}, disturbed.Steps[len(disturbed.Steps)-1]
	role := "plain"
	if slices.ContainsFunc(disturbed.Documents, func(d chart.Document) bool {
		return d.Hook() != "" && strings.HasPrefix(step.Fault.At, string(disturbed.Namer().Object(d.Object))+" ")
	}) {
		role = "hook"
	}
	return suspect{
		Find: results.Find{
			Name:     strings.Join([]string{column.Tool, string(step.Op), string(step.Fault.Kind), role, f.Rule}, "-"),
			Harm:     harmOf(f.Rule),
			Sentence: disturbed.Namer().Text(f.Message),
			Columns:  columns,
		},
		scenario: disturbed,
		look: func(ctx context.Context, c generate.Case) ([]suspect, error) {
			clean, err := e.runner.try(ctx, c, columns, 1)
			if err != nil {
				return nil, err
			}
			samePoint := slices.DeleteFunc(probe.Faults(clean.scenario, clean.run.Cells, trace.Failures), func(p probe.Probe) bool {
				other := p.Steps[len(p.Steps)-1]
				return other.Op != step.Op || other.Fault.String() != step.Fault.String()
			})
			suspects, _, err := e.tryPoints(ctx, c, clean, samePoint)
			return suspects, err
		},
	}
}

func harmOf(rule string) results.Harm {
	switch rule {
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
