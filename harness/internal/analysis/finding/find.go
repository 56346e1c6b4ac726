// Package finding makes the findings of a check: the guarantees' violations with their causes, what `lint` says, and the differences between the engines.
// It is pure, and tells each thing once.
package finding

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Judge works out the check's matrix and its findings from the traces.
func Judge(check *results.Check) {
	check.Matrix = judge.Matrix(&check.Run)
	check.Findings = Find(check)
}

// Find returns the findings of a check that has its matrix, the gravest first.
func Find(run *results.Check) []results.Finding { return findWith(run, cause.All) }

func findWith(run *results.Check, causes []cause.Cause) []results.Finding {
	if len(run.Scenarios) == 0 {
		return nil
	}
	var candidates []candidate
	var asked []*facts.Cell
	for i, described := range run.Scenarios {
		if i > 0 && (described.Probe == nil || !slices.Contains(results.ProbeKinds, described.Probe.Kind)) {
			// A later release may have saved a kind of probe that this one does not know.
			continue
		}
		if i == 0 && run.Request.OnlyFailures {
			continue
		}
		cells := facts.NewScenario(run, described).Cells(run)
		candidates = append(candidates, violationsIn(cells, causes)...)
		if i == 0 {
			asked = cells
		}
	}
	if run.Request.OnlyFailures {
		return finish(candidates, run.Request)
	}
	first := facts.NewScenario(run, run.Scenarios[0])
	return finish(slices.Concat(candidates, fromLint(run.Request, first), differences(run, asked)), run.Request)
}

func violationsIn(cells []*facts.Cell, causes []cause.Cause) (candidates []candidate) {
	var all []guarantee.Violation
	for _, cell := range cells {
		all = append(all, guarantee.Check(cell)...)
	}
	for _, v := range all {
		c := fromViolation(v, cause.Explain(v, causes))
		c.keptUnder = keptUnder(v, cells, all)
		candidates = append(candidates, c)
	}
	return candidates
}

// keptUnder lists the columns under which the same step kept the data or the identity that the violation loses.
func keptUnder(v guarantee.Violation, cells []*facts.Cell, all []guarantee.Violation) (columns []trace.Column) {
	if v.Guarantee != guarantee.KeepsData.ID && v.Guarantee != guarantee.KeepsIdentity.ID {
		return nil
	}
	for _, cell := range cells {
		if v.Step.Index >= len(cell.Steps) {
			continue
		}
		same := cell.Steps[v.Step.Index]
		isHarmed := slices.ContainsFunc(all, func(other guarantee.Violation) bool {
			return other.Step == same && other.Object == v.Object && other.Severity != results.Info
		})
		if same.Succeeded() && same.Started() && !isHarmed && !same.Did(v.Object, trace.Deleted) {
			columns = append(columns, cell.Column)
		}
	}
	return columns
}

// InStep returns the violations of one step of a run with no probes. Find would fold some of them into those of the steps before.
func InStep(run *results.Check, label string) []results.Finding {
	candidates := violationsIn(facts.NewScenario(run, run.Scenarios[0]).Cells(run), cause.All)
	return finish(slices.DeleteFunc(candidates, func(c candidate) bool { return c.Step != label }), run.Request)
}

// WaysOut returns the guesses about hooks on which a scenario's failures are only warnings, and the columns that have such failures.
func WaysOut(run *results.Check, described results.Scenario) (guesses []spec.Assumption, columns []trace.Column) {
	for _, cell := range facts.NewScenario(run, described).Cells(run) {
		for _, v := range guarantee.Check(cell) {
			if v.Guess == nil || !v.Guess.Prevents {
				continue
			}
			if !slices.Contains(guesses, v.Guess.Assumption) {
				guesses = append(guesses, v.Guess.Assumption)
			}
			columns = slices.Compact(append(columns, cell.Column))
		}
	}
	return guesses, columns
}

func finish(candidates []candidate, check results.Request) []results.Finding {
	if check.Change == results.Removed {
		// The rest is of a release that the change does away with.
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.Step != string(trace.Uninstall) })
	}
	candidates = joinRepeats(candidates)
	for i := range candidates {
		c := &candidates[i]
		c.Accepted = acceptedFor(c.Finding, check.Accepted)
		c.OnlyCompared = check.DeployedBy != "" && !c.concerns(check.DeployedBy)
	}
	var findings []results.Finding
	for _, c := range group(dropCovered(candidates)) {
		c.Message = c.sentences(check.DeployedBy)
		c.Fix = c.advice(check.Values)
		if at := slices.IndexFunc(check.ChangedLines, func(lines results.ChangedLines) bool { return lines.Ref == c.Ref }); at >= 0 {
			c.ChangedAt = check.ChangedLines[at].Places
		}
		findings = append(findings, c.Finding)
	}
	return gravestFirst(findings)
}

// Conclude marks the accepted findings of `lint`, and sorts the gravest first.
func Conclude(findings []results.Finding, accepted []results.Acceptance) []results.Finding {
	findings = slices.Clone(findings)
	for i, f := range findings {
		findings[i].Accepted = acceptedFor(f, accepted)
	}
	return gravestFirst(findings)
}

func gravestFirst(findings []results.Finding) []results.Finding {
	sorted := append([]results.Finding{}, findings...)
	slices.SortStableFunc(sorted, func(x, y results.Finding) int { return cmp.Compare(y.Severity.Rank(), x.Severity.Rank()) })
	return sorted
}
