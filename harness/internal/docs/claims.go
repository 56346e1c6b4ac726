package docs

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

// claims lets one scenario that contradicts a claim outweigh any number in which it holds.
func (g generator) claims() (string, error) {
	claims, err := catalogue.AllDocumented()
	if err != nil {
		return "", err
	}
	rows, count, known := map[string][][]string{}, map[string]int{}, map[string]bool{}
	for _, claim := range claims {
		verdict, shownBy := "not tested", []string{}
		for _, candidate := range []string{spec.Holds, spec.Contradicted} {
			if links := g.links("../", func(s *scenario.Scenario) bool { return s.Spec.Documents[claim.ID] == candidate }); len(links) > 0 {
				verdict, shownBy = candidate, links
			}
		}
		count[verdict]++
		known[claim.ID] = true
		rows[claim.Project] = append(rows[claim.Project], []string{markdown.Link(claim.ID, claim.Source), claimText(claim.Text), verdict, strings.Join(shownBy, ", ")})
	}
	for _, s := range g.scenarios {
		for id := range s.Spec.Documents {
			if !known[id] {
				return "", fmt.Errorf("%s documents the claim %s, which %s lacks", s.Name, id, catalogue.DocumentedFile)
			}
		}
	}
	text := fmt.Sprintf("# Documented claims\n\nWhat each project's manual says of hooks, in our words, against real runs: of %d claims, %d hold, %d are contradicted and %d are not tested.\n"+
		"A claim counts as contradicted if one scenario contradicts it under one pinned line. Which scenario bears on which claim is model-labelled;\n"+
		"the behaviour itself is asserted on every run.\n",
		len(claims), count[spec.Holds], count[spec.Contradicted], count["not tested"])
	for _, project := range trace.Tools() {
		text += "\n## " + project.Title + "\n\n" + markdown.Table([]string{"ID", "Claim", "Verdict", "Shown by"}, rows[project.Name])
	}
	return text, nil
}
