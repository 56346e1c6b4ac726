package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/lint"
	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Find returns the findings of a judged `check` run, the gravest first.
func Find(run *results.Run) []results.Finding {
	a := newAnalysis(run)
	a.addLint(func(f results.Finding) bool {
		return f.Rule == lint.UnknownEvent || f.Rule == lint.MiscasedEvent || (f.Rule == lint.BadWeight && f.Severity == results.Error)
	})
	// The order is that of cause and effect: an earlier rule's finding takes an object from the later ones.
	for _, rule := range []func(*subject, step){a.permissions, a.failure, a.excluded, a.blocked, a.luckyTTL, a.deletedInUse, a.state, a.wanted, a.content, a.oneEngineOnly, a.privilege} {
		a.eachStep(rule)
	}
	a.addLint(func(f results.Finding) bool { return f.Rule != lint.WeightTie && f.Rule != lint.MixedAnnotations })
	a.eachStep(a.leftovers)
	a.eachStep(a.orderByName)
	a.addLint(func(f results.Finding) bool { return f.Rule == lint.MixedAnnotations })
	a.harmless(run)
	for i, f := range a.findings {
		if len(f.Columns) > 0 && f.Rule != HarmlessDifference {
			a.findings[i].Message = "Under " + engineList(f.Columns) + ", " + f.Message
		}
	}
	return Conclude(a.findings, run.Check.Accepted)
}

// Conclude marks the accepted findings and sorts the gravest first.
func Conclude(findings []results.Finding, accepted []results.Acceptance) []results.Finding {
	findings = append([]results.Finding{}, findings...)
	for i, f := range findings {
		if at := slices.IndexFunc(accepted, func(entry results.Acceptance) bool { return entry.Covers(f) }); at >= 0 {
			findings[i].Accepted = accepted[at].Reason
		}
	}
	slices.SortStableFunc(findings, func(x, y results.Finding) int { return cmp.Compare(y.Severity.Rank(), x.Severity.Rank()) })
	return findings
}

// addLint takes over what the annotations show of an object that the trace has not explained.
func (a *analysis) addLint(wanted func(results.Finding) bool) {
	for _, f := range a.check.Lint {
		if _, taken := a.owner[f.Ref]; taken || !wanted(f) {
			continue
		}
		// These two predict a loss, which the steps that ran did not show.
		if f.Severity == results.Error && (f.Rule == lint.UnknownDeletePolicy || f.Rule == lint.KeepOnHook) {
			f.Severity = results.Warning
		}
		a.owner[f.Ref], a.findings = len(a.findings), append(a.findings, f)
	}
}

func (a *analysis) harmless(run *results.Run) {
	// Where a step broke, the differences are only how far each engine got.
	if len(run.Matrix) == 0 || slices.ContainsFunc(a.subjects, func(s *subject) bool { return slices.ContainsFunc(s.steps, step.broke) }) {
		return
	}
	refs := map[trace.ID]trace.Ref{}
	for _, s := range a.subjects {
		for ref, object := range s.objects {
			refs[s.cell.Namer().Object(object)] = ref
		}
	}
	for _, d := range run.Matrix[0].Divergences {
		ref, known := refs[d.Object]
		if _, taken := a.owner[ref]; known && !taken {
			source, _ := a.source(ref)
			a.owner[ref], a.findings = len(a.findings), append(a.findings, results.Finding{
				Rule: HarmlessDifference, Severity: results.Info, Ref: ref, Message: fmt.Sprintf("In the %s, %s", d.Step, d.Sentence),
				Columns: d.Between[:], Step: d.Step, Template: source.Template, Line: source.Line,
			})
		}
	}
}

func engineList(columns []trace.Column) string {
	titles := make([]string, len(columns))
	for i, column := range columns {
		titles[i] = column.Title()
	}
	return phrase.List(titles)
}
