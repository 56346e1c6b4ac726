package explore

import (
	"context"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// againstFresh holds the upgrade of a case that has just run against a fresh install of the version that it brings.
func (e *explorer) againstFresh(ctx context.Context, c generate.Case, upgraded outcome) (suspects []suspect, _ error) {
	isUpgraded := func(cell trace.Cell) bool { return len(cell.Steps) > 1 && cell.Steps[1].Outcome == trace.Succeeded }
	if len(c.Settling()) == 0 || !slices.ContainsFunc(upgraded.run.Cells, isUpgraded) {
		return nil, nil
	}
	fresh, err := e.runner.trySteps(ctx, c, generate.FreshInstall(), upgraded.scenario.Columns, 1)
	if err != nil {
		return nil, err
	}
	for _, installed := range fresh.recordings(everyCell) {
		for _, own := range upgraded.recordings(func(cell trace.Cell) bool { return cell.Column == installed.Column }) {
			for _, gap := range c.Gaps(own.Steps[0], own.Steps[1], installed.Steps[0]) {
				suspects = append(suspects, e.afterUpgrade(gap, own.Column, upgraded.scenario))
			}
		}
	}
	return suspects, nil
}

func (e *explorer) afterUpgrade(gap generate.Gap, column trace.Column, upgraded *scenario.Scenario) suspect {
	columns := []trace.Column{column}
	return suspect{
		Find: results.Find{
			Name:     column.Tool + "-upgrade-" + gap.How,
			Harm:     results.HarmContent,
			Sentence: fmt.Sprintf("Under %s, %s is %s after an upgrade, compared with a fresh install of the same version.", column.Title(), gap.Object, gap.How),
			Columns:  columns,
		},
		scenario: upgraded,
		look: func(ctx context.Context, c generate.Case) ([]suspect, error) {
			again, err := e.runner.try(ctx, c, columns, 1)
			if err != nil {
				return nil, err
			}
			return e.againstFresh(ctx, c, again)
		},
	}
}
