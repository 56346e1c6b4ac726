package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// origin is where a candidate comes from.
type origin int

const (
	ofViolation origin = iota
	ofAnnotation
	ofDifference
)

// candidate is a finding before those that say the same are joined.
type candidate struct {
	results.Finding
	origin origin
	// violation is the first of those that it stands for, if that is its origin.
	violation guarantee.Violation
	group     string
	// endings has one entry for each of Columns: how the step ends because of it, or "".
	endings   []string
	keptUnder []trace.Column
}

func fromViolation(v guarantee.Violation, explanation cause.Explanation) candidate {
	c := candidate{violation: v, group: explanation.Group, endings: []string{ending(v)}}
	c.Finding = results.Finding{
		Rule:      v.Breach.Rule(),
		Severity:  v.Severity,
		Guarantee: v.Guarantee,
		Cause:     explanation.Cause,
		Ref:       nameOf(v),
		SplitFrom: v.WiderRules(),
		Message:   strings.TrimSpace(cmp.Or(explanation.Message, v.Message) + " " + explanation.Why),
		Fix:       cmp.Or(explanation.Advice, v.Breach.Advice()),
		Remedies:  explanation.Remedies,
		Columns:   []trace.Column{v.Step.Column},
		Step:      v.Step.Label(),
	}
	if c.Ref == v.Step.Cell.Whole {
		c.Ref = cmp.Or(explanation.Object, c.Ref)
	}
	if v.Step.Cell.Probe != nil {
		c.Probe = v.Step.Cell.Name
	}
	if explanation.Page != "" {
		c.Page = phrase.KindPage(explanation.Page)
	}
	if v.Guess != nil && (v.Guess.WrittenBy == "" || v.Breach != guarantee.Refused) {
		// Nothing is changed on a guess. A placeholder can go whether or not a hook fills it in.
		c.Remedies = nil
	}
	objects := append([]trace.Ref{c.Ref}, v.Objects()...)
	c.Proof = proofOf(v.Step, objects)
	source := sourceOf(v.Step, objects)
	c.Template, c.Line = source.Template, source.Line
	return c
}

// nameOf is also for an object that the API server refused before it chose a name, and for a blocker that has no object.
func nameOf(v guarantee.Violation) trace.Ref {
	named := v.Object
	if v.Event != nil {
		named.Name = cmp.Or(named.Name, v.Event.GenerateName)
	}
	if named.Name == "" {
		return v.Step.Cell.Whole
	}
	return named
}

// proofOf takes an object's creation where the step itself has no event on any of them.
func proofOf(step *facts.Step, objects []trace.Ref) []results.Proof {
	proofs := step.Proofs(objects...)
	if creation, isMade := step.Cell.Creation(objects[0]); isMade && len(proofs) == 0 {
		return []results.Proof{creation}
	}
	return proofs
}

// sourceOf is the first of the objects that has a template. A StatefulSet's stands for that of its claims.
func sourceOf(step *facts.Step, objects []trace.Ref) trace.Object {
	for _, ref := range objects {
		if source := step.Rendered(ref); source.Template != "" {
			return source
		}
	}
	for _, workload := range step.Cell.Any.Where(func(o trace.Object) bool { return o.Mounts(objects[0]) }) {
		return workload
	}
	return trace.Object{}
}

// concerns is false if only other tools show it, or if it is about how another tool reads an annotation.
func (c candidate) concerns(tool string) bool {
	if c.origin == ofAnnotation {
		return !isOfOtherReader(c.Rule) || !trace.ToolNamed(tool).RunsHelm
	}
	return slices.ContainsFunc(c.Columns, func(column trace.Column) bool { return column.Tool == tool })
}

// objects lists those that its guarantee speaks of.
func (c candidate) objects() []trace.Ref {
	if c.origin == ofViolation {
		return c.violation.Objects()
	}
	return []trace.Ref{c.Ref}
}
