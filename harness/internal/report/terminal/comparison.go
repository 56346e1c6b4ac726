package terminal

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

var effectStyles = map[results.Effect]style{results.Broke: red, results.Fixed: green, results.Altered: yellow}

func (p *Printer) comparison(c *results.Comparison, o words.Overview, everything bool) {
	eachRow(o.Run, func(s results.Scenario, row results.Row, shown shownCell) {
		if everything {
			p.allTimelines(s, row, shown)
		}
		if row.Verdict == results.Inconclusive {
			p.troubles(o, s, row, shown)
		}
	})
	for _, d := range words.Differences(c) {
		p.line()
		p.line(span{effectStyles[d.Effect], "== " + phrase.Line(d.Title)}, span{bold, "  " + phrase.Line(d.Scenario)})
		for _, sentence := range d.Sentences {
			p.wrapped(plain, "   - ", sentence)
		}
		if d.Others != "" {
			p.wrapped(faint, "   ", d.Others)
		}
		p.line(span{faint, "   evidence: "}, span{plain, phrase.Line(d.Evidence)})
	}
}
