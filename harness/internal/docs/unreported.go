package docs

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

func (g generator) unreported() string {
	return "# Behaviour with no upstream report\n\n" +
		"A search of the projects' issue trackers found no report of what these scenarios show. The search used stored copies of the trackers and can have missed one,\n" +
		"so search again before you file. Each command writes a folder with a [bug report and its evidence](reports.md#evidence-for-an-upstream-bug).\n\n" +
		"## Found by `hookdiff explore`\n\n" + g.unreportedTable(func(s *scenario.Scenario) bool { return s.Spec.HasTag("explored") }) +
		"\n## Found by reading the tools' source and docs\n\n" + g.unreportedTable(func(s *scenario.Scenario) bool { return !s.Spec.HasTag("explored") })
}

func (g generator) unreportedTable(wanted func(*scenario.Scenario) bool) string {
	var rows [][]string
	for _, s := range g.scenarios {
		if s.Spec.HasTag("unreported") && wanted(s) {
			command := fmt.Sprintf("hookdiff evidence %s --out %[1]s", s.Name)
			rows = append(rows, []string{link(s, "../"), claimText(s.Spec.Claim), markdown.Code(command)})
		}
	}
	return markdown.Table([]string{"Scenario", "What it shows", "The command that writes its evidence"}, rows)
}
