package terminal

import (
	"cmp"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// Scenarios prints one line for each, under its group. Off a terminal no claim is cut short.
func (p *Printer) Scenarios(scenarios []results.Scenario) {
	longest := 0
	for _, s := range scenarios {
		longest = max(longest, width(s.Name))
	}
	var rows [][]span
	for i, s := range scenarios {
		if i == 0 || s.Spec.Group != scenarios[i-1].Spec.Group {
			rows = append(rows, []span{{bold, cmp.Or(s.Spec.Group, "ungrouped")}})
		}
		claim := phrase.Line(s.Spec.Claim)
		if len(s.Spec.Tags) > 0 {
			claim = "[" + strings.Join(s.Spec.Tags, ", ") + "] " + claim
		}
		if p.isTerminal {
			claim = phrase.Shorten(claim, max(30, p.width-longest-5))
		}
		rows = append(rows, []span{{plain, "  " + s.Name}, {faint, claim}})
	}
	p.table(rows)
}
