package docs

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

func (g generator) unreported() string {
	var bugs, gaps []*scenario.Scenario
	for _, s := range g.scenarios {
		switch {
		case !s.Spec.HasTag("unreported") || s.Spec.Bug == nil:
		case s.Spec.Bug.Function == "":
			gaps = append(gaps, s)
		default:
			bugs = append(bugs, s)
		}
	}
	slices.SortStableFunc(bugs, func(a, b *scenario.Scenario) int { return a.Spec.Bug.Harm - b.Spec.Bug.Harm })
	var bugRows, gapRows [][]string
	for _, s := range bugs {
		bug := s.Spec.Bug
		bugRows = append(bugRows, []string{link(s, "../"), claimText(s.Spec.Claim), trace.ToolNamed(bug.Tool).Title + ": " + markdown.Code(bug.Function), expectation(bug)})
	}
	for _, s := range gaps {
		gapRows = append(gapRows, []string{link(s, "../"), trace.ToolNamed(s.Spec.Bug.Tool).Title, expectation(s.Spec.Bug)})
	}
	return "# Bugs with no upstream report\n\n" +
		"A search of stored copies of the projects' issue trackers found no report of these, so search again before you file.\n" +
		"`hookdiff evidence SCENARIO` writes a [bug report with its evidence](compare.md#evidence-for-an-upstream-bug).\n" +
		"The most harmful come first. That a maintainer would accept each as a bug is model-labelled; the behaviour itself is asserted on every run.\n\n" +
		markdown.Table([]string{"Scenario", "What it shows", "At fault", "What a user expects"}, bugRows) +
		"\n## Gaps in the projects' docs\n\n" + markdown.Table([]string{"Scenario", "Project", "What is missing"}, gapRows)
}

func expectation(bug *spec.Bug) string {
	if bug.Docs == "" {
		return claimText(bug.Expected)
	}
	return claimText(bug.Expected) + " " + markdown.Link("Docs", bug.Docs)
}
