package finding

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// report is a finding before it is placed and merged.
type report struct {
	rule     string
	severity results.Severity
	ref      trace.Ref
	// kind names the page of its kind of divergence.
	kind, message, fix string
	// also lists other objects that it explains, and whose events prove it.
	also []trace.Ref
}

// occurrence is a rule that applied to an object in one engine's step.
type occurrence struct {
	rule   string
	ref    trace.Ref
	column trace.Column
	step   int
}

func (a *analysis) isAccepted(f results.Finding) bool {
	return slices.ContainsFunc(a.check.Accepted, func(entry results.Acceptance) bool { return entry.Covers(f) })
}

func (a *analysis) add(s *subject, in step, r report) {
	i, taken := a.owner[r.ref]
	if taken && a.findings[i].Rule != r.rule && r.severity == results.Error && a.isAccepted(a.findings[i]) {
		// What is accepted explains only the steps in which it happened.
		taken = a.happened[occurrence{a.findings[i].Rule, r.ref, s.column, in.index}]
	}
	for _, ref := range append([]trace.Ref{r.ref}, r.also...) {
		a.happened[occurrence{r.rule, ref, s.column, in.index}] = true
	}
	if taken && r.severity.Rank() <= a.findings[i].Severity.Rank() {
		f := &a.findings[i]
		if f.Rule == r.rule && f.Ref == r.ref && f.Severity == r.severity && len(f.Columns) > 0 && !slices.Contains(f.Columns, s.column) {
			f.Columns = append(f.Columns, s.column)
		}
		return
	}
	f := results.Finding{
		Rule: r.rule, Severity: r.severity, Ref: r.ref, Message: r.message, Fix: r.fix, Columns: []trace.Column{s.column}, Step: in.Label(),
		Proof: s.proofs(in, append([]trace.Ref{r.ref}, r.also...)...),
	}
	if r.kind != "" {
		f.Page = phrase.KindPage(r.kind)
	}
	for _, ref := range append([]trace.Ref{r.ref}, r.also...) {
		if source, ok := a.source(ref); ok && f.Template == "" {
			f.Template, f.Line = source.Template, source.Line
		}
	}
	if taken && a.findings[i].Ref == r.ref {
		a.findings[i] = f
	} else {
		i, a.findings = len(a.findings), append(a.findings, f)
	}
	a.owner[r.ref] = i
	for _, ref := range r.also {
		if _, taken := a.owner[ref]; !taken {
			a.owner[ref] = i
		}
	}
}

// source finds an object's template. For a name with a random part, that is the one of its kind with the longest same start.
func (a *analysis) source(ref trace.Ref) (trace.Object, bool) {
	if object, ok := a.rendered[ref]; ok {
		return object, true
	}
	best, longest := trace.Object{}, len(ref.Name)/2
	for _, object := range a.declared {
		name, same := cmp.Or(object.Name, object.GenerateName), 0
		for object.Kind == ref.Kind && same < min(len(name), len(ref.Name)) && name[same] == ref.Name[same] {
			same++
		}
		if same > longest {
			best, longest = object, same
		}
	}
	return best, best.Kind != ""
}
