package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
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
		for _, part := range [][2]string{{"fix", f.Fix}, {"why", f.Page}, {"accepted", f.Accepted}} {
			if part[1] != "" {
				p.wrapped(plain, "   "+part[0]+":  ", part[1])
			}
		}
		if f.Scenario != "" {
			p.wrapped(faint, "   proof: ", "hookdiff run "+f.Scenario)
		}
	}
	if folded > 0 {
		p.line()
		p.line(span{faint, fmt.Sprintf("%s, harmless or accepted, not shown; --verbose shows all", phrase.Count(folded, "finding"))})
	}
}

func (p *Printer) assumptions(run *results.Run) {
	var all []string
	for _, cell := range run.Cells {
		all = append(all, cell.Assumptions...)
	}
	if len(all) == 0 {
		return
	}
	slices.Sort(all)
	p.line()
	p.line(span{bold, "Assumed, since no Pod really ran (--fail-job NAME tries the other path, --cluster kind runs them):"})
	// Objects with the same assumption share a line.
	subjects, predicates := map[string][]string{}, []string{}
	for _, sentence := range slices.Compact(all) {
		subject, predicate, _ := strings.Cut(sentence, " was ")
		if subjects[predicate] == nil {
			predicates = append(predicates, predicate)
		}
		subjects[predicate] = append(subjects[predicate], subject)
	}
	for _, predicate := range predicates {
		p.wrapped(plain, "   - ", strings.TrimSuffix(strings.Join(subjects[predicate], ", ")+": "+predicate, ": "))
	}
}
