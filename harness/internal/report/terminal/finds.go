package terminal

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// finds prints those of an exploration, the worst first.
func (p *Printer) finds(finds []results.Find, o words.Overview) {
	for _, find := range finds {
		p.line()
		p.line(span{bold, "== " + phrase.Line(find.Name)}, span{yellow, "  " + phrase.Line(string(find.Harm))})
		p.wrapped(plain, "   ", find.Sentence)
		p.wrapped(faint, "   ", words.FindDetails(find))
		p.line(span{faint, "   to see it: "}, span{plain, phrase.Line(o.Rerun(o.Scenario(find.Name), find.Columns...))})
	}
}
