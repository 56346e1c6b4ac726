package docs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

// findingTables lists all that a finding can name.
func findingTables() string {
	var guarantees, traced, linted, causes [][]string
	for _, g := range guarantee.All {
		guarantees = append(guarantees, []string{markdown.Code(g.ID), g.BrokenWhen})
	}
	for _, name := range slices.Sorted(maps.Keys(rulebook.OfCheck())) {
		traced = append(traced, []string{markdown.Code(name), rulebook.Describe(name)})
	}
	for _, name := range slices.Sorted(maps.Keys(rulebook.OfLint)) {
		rule := rulebook.OfLint[name]
		linted = append(linted, []string{markdown.Code(name), rule.Text, fmt.Sprintf("[%s](../scenarios/%[1]s)", rule.Scenario)})
	}
	tools := map[cause.Tools]string{cause.AnyTool: "Any", cause.HelmsCode: "Helm, Flux", cause.OwnHooks: "Argo CD"}
	for _, c := range slices.SortedFunc(slices.Values(cause.All), func(a, b cause.Cause) int { return strings.Compare(a.ID, b.ID) }) {
		causes = append(causes, []string{markdown.Code(c.ID), tools[c.Tools], c.Doc})
	}
	return "## Guarantees\n\n" + markdown.Table([]string{"Guarantee", "Broken when"}, guarantees) +
		"\n## Rules\n\n" + markdown.Table([]string{"Rule of `check`", "Finds"}, traced) +
		"\n" + markdown.Table([]string{"Rule of `lint`", "Finds", "Proof"}, linted) +
		"\n## Causes\n\n" + markdown.Table([]string{"Cause", "Tool", "What happens"}, causes)
}
