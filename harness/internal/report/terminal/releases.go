package terminal

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

var releaseStyles = map[string]style{"PASS": green, "FAIL": red, words.BadInput: red, "INCONCLUSIVE": yellow, words.NotChecked: yellow}

// releaseFindings prints those of each release under its name.
func (p *Printer) releaseFindings(rows []words.ReleaseRow, everything bool) {
	matters := func(f results.Finding) bool { return everything || (f.Severity != results.Info && f.Accepted == "") }
	for _, row := range rows {
		if row.Check != nil && slices.ContainsFunc(row.Check.Findings, matters) {
			p.line()
			p.line(span{bold, "== " + phrase.Line(row.Name)}, span{faint, "  " + phrase.Line(row.File)})
			p.Findings(row.Check.Findings, everything)
		}
	}
}

// releaseTable has a line for each release.
func (p *Printer) releaseTable(rows []words.ReleaseRow) {
	if len(rows) == 0 {
		return
	}
	table := [][]span{{{bold, "release"}, {bold, "verdict"}, {}}}
	for _, row := range rows {
		table = append(table, []span{{plain, row.Name}, {releaseStyles[row.Verdict], row.Verdict}, {plain, phrase.Line(row.Detail)}})
	}
	p.line()
	p.table(table)
}
