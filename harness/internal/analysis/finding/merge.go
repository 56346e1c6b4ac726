package finding

import (
	"reflect"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// sameness is equal for the violations that are one finding in several steps, columns or probes.
type sameness struct {
	breach   guarantee.Breach
	object   trace.Ref
	severity results.Severity
	cause    string
	fields   string
	guess    spec.Assumption
	// tool keeps apart what follows a failure, since each tool has its own way on.
	tool string
	// unexplained keeps apart the steps that gave up for reasons which may differ.
	unexplained *facts.Step
}

func (c candidate) sameness() sameness {
	v := c.violation
	same := sameness{breach: v.Breach, object: c.Ref, severity: c.Severity, cause: c.Cause, fields: strings.Join(v.Fields, " ")}
	if v.Premise != "" {
		same.tool = v.Step.Column.Tool
	}
	if v.Guess != nil {
		same.guess = v.Guess.Assumption
	}
	if v.Breach == guarantee.GivesUp && v.Step.Failure.Cause == "" && v.Step.Cell.Probe == nil {
		same.unexplained = v.Step
	}
	return same
}

func joinRepeats(candidates []candidate) (joined []candidate) {
	positions := map[sameness]int{}
	for _, c := range candidates {
		if c.origin != ofViolation {
			joined = append(joined, c)
			continue
		}
		at, isKnown := positions[c.sameness()]
		if !isKnown {
			positions[c.sameness()] = len(joined)
			joined = append(joined, c)
			continue
		}
		first := &joined[at]
		if !slices.Contains(first.Columns, c.Columns[0]) {
			first.Columns = append(first.Columns, c.Columns[0])
			first.endings = append(first.endings, c.endings[0])
			first.Remedies = appendNew(first.Remedies, c.Remedies...)
		}
		first.SplitFrom = appendNew(first.SplitFrom, c.SplitFrom...)
	}
	return joined
}

func appendNew[T any](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.ContainsFunc(list, func(known T) bool { return reflect.DeepEqual(known, item) }) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// dropCovered leaves out the candidates to which another one on the same object leaves nothing to add.
func dropCovered(candidates []candidate) (kept []candidate) {
	about := map[trace.Ref][]int{}
	for i, c := range candidates {
		for _, ref := range c.objects() {
			about[ref] = append(about[ref], i)
		}
	}
	for i, c := range candidates {
		isCovered := slices.ContainsFunc(about[c.objects()[0]], func(j int) bool { return j != i && candidates[j].covers(c, j < i) })
		if !isCovered {
			kept = append(kept, c)
		}
	}
	return kept
}

// covers is never true if that could change the exit code: whatever the threshold, c fails the check if the other would.
func (c candidate) covers(other candidate, comesFirst bool) bool {
	isGraver := c.Severity.Rank() > other.Severity.Rank()
	isOwn := c.objects()[0] == other.objects()[0]
	switch {
	case c.Severity.Rank() < other.Severity.Rank() || (c.OnlyCompared && !other.OnlyCompared):
		return false
	case other.origin == ofDifference:
		// A difference is only what a finding looks like from outside, so it is accepted with it.
		return c.origin != ofDifference || isGraver || comesFirst
	case c.Accepted != "" && other.Accepted == "" && other.origin == ofViolation:
		return false
	case c.origin == ofAnnotation:
		return isMisread(c.Finding) && (other.origin == ofViolation || isGraver)
	case c.origin == ofDifference:
		return false
	case other.origin == ofAnnotation:
		isSameHarm := other.Rule != rulebook.WeightTie || c.violation.Breach == guarantee.MadeTooLate || c.violation.Breach == guarantee.LacksRight || c.violation.Breach == guarantee.BindingFirst
		return !isMisread(other.Finding) && isSameHarm
	case other.Severity == results.Error || other.violation.Guess != nil || !isOwn:
		return false
	default:
		if other.Guarantee == guarantee.Recovers.ID && other.violation.Breach != c.violation.Breach {
			// What follows a failure is news beside the failure.
			return false
		}
		isUnderAll := !slices.ContainsFunc(other.Columns, func(column trace.Column) bool { return !slices.Contains(c.Columns, column) })
		isAftermath := other.Guarantee == guarantee.Settles.ID && comesFirst
		return isUnderAll && (isGraver || isAftermath)
	}
}
