// Package contrast says how two builds differ: what broke, what was fixed, and what merely changed.
package contrast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// shown is a difference as one scenario has it.
type shown struct {
	results.Difference
	// cause is the same for two scenarios that differ alike.
	cause string
	size  int
}

// Judge fills in the matrix and the differences from the cells.
func Judge(c *results.Comparison) {
	c.Matrix, c.Contrast.Races = judge.Matrix(&c.Run), nil
	repeats := c.Repeats()
	var all []shown
	for i, s := range c.Scenarios {
		shift, row := ShiftIn(c, s.Name, repeats), &c.Matrix[i]
		row.Divergences = shift.Divergences
		switch {
		case len(shift.Divergences) > 0:
			row.Verdict = results.NotAsExpected
			first := shift.Divergences[0]
			row.Mismatches = []results.Mismatch{{Step: first.Step, Expected: "the same under both builds", Seen: first.Sentence}}
			all = append(all, describe(s, shift))
		case shift.IsOpen():
			row.Verdict = results.Inconclusive
		case shift.Races:
			c.Contrast.Races = append(c.Contrast.Races, s.Name)
		}
	}
	c.Contrast.Differences = byCause(all)
}

// ShiftIn takes the comparison's repeats.
func ShiftIn(c *results.Comparison, scenario string, repeats map[results.Key][]trace.Cell) judge.Shift {
	return judge.ShiftOf(repeats[results.Key{Scenario: scenario, Column: c.Contrast.Base}], repeats[results.Key{Scenario: scenario, Column: c.Contrast.Head}])
}

func describe(s results.Scenario, shift judge.Shift) shown {
	d := shown{size: len(s.Objects) + len(s.Spec.Steps)}
	d.Scenarios = []string{s.Name}
	for _, divergence := range shift.Divergences {
		d.Sentences = append(d.Sentences, divergence.InItsStep())
	}
	var harm finding.Break
	if d.Effect, harm = effectOf(s, shift); harm.Message != "" {
		d.Sentences = append(d.Sentences, fmt.Sprintf("Under %s, in the %s: %s", harm.Column.Title(), harm.Step, harm.Message))
	}
	d.Rule = harm.Rule
	first := shift.Divergences[0]
	base, _ := judge.Behaviour([]trace.Cell{shift.Base})
	head, _ := judge.Behaviour([]trace.Cell{shift.Head})
	d.cause = fmt.Sprintln(d.Effect, harm.Rule, first.In, judge.Side(first, base), judge.Side(first, head))
	if harm.Rule == guarantee.Refused.Rule() {
		// Any two faults may make a step fail.
		d.cause += harm.Cause + harm.Object.Kind()
	}
	return d
}

// effectOf goes by the guarantees. Where one harm came and another went, it goes by which build gets further.
func effectOf(s results.Scenario, shift judge.Shift) (results.Effect, finding.Break) {
	before, after := Harms(s, shift.Base), Harms(s, shift.Head)
	came, went := onlyIn(after, before), onlyIn(before, after)
	further := brokenSteps(shift.Base) - brokenSteps(shift.Head)
	switch {
	case len(came) > 0 && (len(went) == 0 || further < 0):
		return results.Broke, came[0]
	case len(went) > 0 && (len(came) == 0 || further > 0):
		return results.Fixed, went[0]
	default:
		return results.Altered, finding.Break{}
	}
}

// Harms lists what a check would hold against the cell, and each step that takes its whole timeout.
func Harms(s results.Scenario, cell trace.Cell) []finding.Break {
	harms := finding.Harms(s, cell)
	for _, step := range cell.Steps {
		if step.TimedOut {
			harms = append(harms, finding.Break{Step: step.Label(), Rule: guarantee.Blocked.Rule()})
		}
	}
	return harms
}

func onlyIn(harms, others []finding.Break) []finding.Break {
	return slices.DeleteFunc(slices.Clone(harms), func(harm finding.Break) bool {
		return slices.ContainsFunc(others, func(other finding.Break) bool {
			return other.Step == harm.Step && other.Rule == harm.Rule && other.Object == harm.Object
		})
	})
}

func brokenSteps(cell trace.Cell) (count int) {
	for _, step := range cell.Steps {
		if step.Broke() {
			count++
		}
	}
	return count
}

func byCause(all []shown) []results.Difference {
	slices.SortStableFunc(all, func(a, b shown) int {
		return cmp.Or(slices.Index(results.Effects, a.Effect)-slices.Index(results.Effects, b.Effect), a.size-b.size)
	})
	differences, positions := []results.Difference{}, map[string]int{}
	for _, d := range all {
		if at, isKnown := positions[d.cause]; isKnown {
			differences[at].Scenarios = append(differences[at].Scenarios, d.Scenarios...)
			continue
		}
		positions[d.cause] = len(differences)
		differences = append(differences, d.Difference)
	}
	return differences
}
