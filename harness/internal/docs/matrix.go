package docs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

func (g generator) matrix() string {
	text := "# The matrix\n\nEach row is its scenario's `expected.yaml`: what held on five or more repeats on kind. " +
		"A cell says how the steps end and, where the tools differ in what they do to an object, the difference that matters most. [How a run is judged](judging.md) defines a divergence.\n"
	var rows [][]string
	for i, s := range g.scenarios {
		row := judge.RecordedRow(s.Name, s.Expected.Plain())
		claim := claimText(s.Spec.Claim)
		if s.Spec.KindOnly != "" {
			claim += " *Kind only: " + claimText(s.Spec.KindOnly) + "*"
		}
		rows = append(rows, append(markdown.Squares(link(s, "../"), row, g.columns), claim))
		if i == len(g.scenarios)-1 || g.scenarios[i+1].Spec.Group != s.Spec.Group {
			text, rows = text+"\n## "+s.Spec.Group+"\n\n"+markdown.Table(g.header("Scenario", "Claim"), rows), nil
		}
	}
	return text + g.withSettings() + g.races()
}

// withSettings has a row for each recorded column that does otherwise than the same release with no settings.
func (g generator) withSettings() string {
	var rows [][]string
	for _, s := range g.scenarios {
		for _, recording := range s.Expected.Columns {
			plain := s.Expected.Find(recording.Column.Plain())
			if plain == nil {
				continue
			}
			if found := judge.Diverge(*plain, recording); len(found) > 0 {
				rows = append(rows, []string{markdown.Code(recording.Column.Line().String()), link(s, "../"), markdown.Text(found[0].InItsStep())})
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	return "\n## With settings\n\nA [column with settings](engines.md#columns-with-settings) is recorded for the newest line, in the scenarios where the setting changes the result and five repeats agree.\n\n" +
		markdown.Table([]string{"Column", "Scenario", "The first difference"}, rows)
}

func (g generator) races() string {
	var rows [][]string
	text := "\n## Races\n\nThese engines can give more than one result, so only the scenario's written claims bind them.\n\n"
	for _, s := range g.scenarios {
		for _, column := range g.columns {
			if recording := s.Expected.Find(column); recording != nil && s.Spec.Race(column) != "" {
				seen := []string{}
				for _, variant := range recording.Race {
					seen = append(seen, fmt.Sprintf("%d times %s", variant.Count, markdown.Code(variant.Result)))
				}
				rows = append(rows, []string{link(s, "../"), column.Title(), claimText(s.Spec.Race(column)), cmp.Or(strings.Join(seen, "; "), "One result in all repeats")})
			}
		}
	}
	return text + markdown.Table([]string{"Scenario", "Engine", "Why", "Recorded"}, rows)
}
