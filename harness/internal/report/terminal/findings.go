package terminal

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

var severityStyles = map[results.Severity]style{results.Error: red, results.Warning: yellow, results.Info: faint}

// Findings prints what matters in full, and folds info and accepted findings away unless all is set.
func (p *Printer) Findings(findings []results.Finding, all bool) {
	folded := 0
	for _, f := range findings {
		if !all && (f.Severity == results.Info || f.Accepted != "") {
			folded++
			continue
		}
		p.line()
		p.line(span{severityStyles[f.Severity], string(f.Severity)}, span{bold, " " + phrase.Line(f.Rule+" "+f.String())}, span{faint, "  " + phrase.Line(words.Place(f))})
		p.wrapped(plain, "   ", f.Message)
		for _, proof := range f.Proof {
			p.wrapped(faint, "   seen: ", words.Proof(proof))
		}
		for _, part := range [][2]string{{"changed", strings.Join(f.ChangedAt, ", ")}, {strings.ToLower(words.Advice), f.Fix}, {"why", f.Page}, {"accepted", f.Accepted}} {
			if part[1] != "" {
				p.wrapped(plain, "   "+part[0]+": ", part[1])
			}
		}
		if f.Scenario != "" {
			p.wrapped(faint, "   on a small chart: ", "hookdiff run "+f.Scenario)
		}
	}
	if folded > 0 {
		p.line()
		p.line(span{faint, fmt.Sprintf("%s, harmless or accepted, not shown; --verbose shows all", phrase.Count(folded, "finding"))})
	}
}

func (p *Printer) assumptions(run *results.Run) {
	groups := words.GroupAssumptions(run)
	if len(groups) == 0 {
		return
	}
	p.line()
	p.line(span{bold, "Assumed, since no Pod really ran (--assume FILE and --fail-job NAME try other paths, --cluster kind runs them):"})
	for _, group := range groups {
		p.wrapped(plain, "   - ", strings.TrimSuffix(strings.Join(group.Subjects, ", ")+": "+group.Predicate, ": "))
	}
}
