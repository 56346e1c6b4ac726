package finding

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
)

// causesFirst lists every rule. Where two speak of one object, the merge takes the earlier one for the cause.
var causesFirst = []rule{
	misreadAnnotations,
	inEachStep((*analysis).permissions),
	inEachStep((*analysis).failure),
	inEachStep((*analysis).excluded),
	inEachStep((*analysis).blocked),
	inEachStep((*analysis).luckyTTL),
	inEachStep((*analysis).ignoredFailure),
	inEachStep((*analysis).deletedInUse),
	inEachStep((*analysis).state),
	inEachStep((*analysis).wanted),
	inEachStep((*analysis).content),
	inEachStep((*analysis).oneEngineOnly),
	inEachStep((*analysis).privilege),
	riskyAnnotations,
	inEachStep((*analysis).leftovers),
	inEachStep((*analysis).orderByName),
	weightTies,
	mixedAnnotations,
	harmless,
}

// Find returns the findings of a judged `check` run, the gravest first.
func Find(run *results.Run) []results.Finding {
	a := newAnalysis(run)
	var candidates []candidate
	for _, rule := range causesFirst {
		candidates = append(candidates, rule(a)...)
	}
	findings := Conclude(unhide(merge(candidates), run.Check.Accepted), run.Check.Accepted)
	for i := range findings {
		findings[i].Message = sentence(findings[i])
	}
	return findings
}

// unhide brings back the errors behind an accepted annotation: its user has accepted how it is written, not that a step breaks.
func unhide(causes []*cause, accepted []results.Acceptance) []results.Finding {
	var findings []results.Finding
	var effects []candidate
	for _, c := range causes {
		findings = append(findings, c.Finding)
		if slices.ContainsFunc(accepted, func(entry results.Acceptance) bool { return entry.Covers(c.Finding) }) {
			effects = append(effects, c.effects...)
		}
	}
	for _, c := range merge(effects) {
		findings = append(findings, c.Finding)
	}
	return findings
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

// sentence starts the message with the columns, which are known only after the merge.
func sentence(f results.Finding) string {
	if len(f.Columns) == 0 || f.Rule == HarmlessDifference {
		return f.Message
	}
	titles := make([]string, len(f.Columns))
	for i, column := range f.Columns {
		titles[i] = column.Title()
	}
	return "Under " + phrase.List(titles) + ", " + f.Message
}
