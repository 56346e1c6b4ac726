package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/lint"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// subject is one engine's conclusive cell.
type subject struct {
	engine string
	cell   trace.Cell
	steps  []step
	// objects is what the store held.
	objects map[trace.Ref]trace.Object
	// stories holds each object's events over all steps, with a deletion where it was asked for.
	stories map[trace.Ref][]results.Proof
}

// step is a view with its events by object.
type step struct {
	trace.View
	index    int
	requests []trace.Event
	byObject map[trace.Ref][]trace.Event
}

type analysis struct {
	check    *results.Check
	chart    string
	subjects []*subject
	declared []trace.Object
	// rendered indexes declared. A name may be declared more than once, and then the last counts.
	rendered map[trace.Ref]trace.Object
	// users maps an object to the workloads that use it, and bindings an account to those that grant it a role.
	users, bindings map[trace.Ref][]trace.Object

	findings []results.Finding
	// owner maps an object to the finding that explains it, which is how one cause gives one finding.
	owner map[trace.Ref]int
	// unstarted maps a step that failed with no event to the object that its finding names.
	unstarted map[int]trace.Ref
}

// Find returns the findings of a judged `check` run, the gravest first.
func Find(run *results.Run) []results.Finding {
	a := newAnalysis(run)
	a.addLint(func(f results.Finding) bool {
		return f.Rule == lint.UnknownEvent || f.Rule == lint.MiscasedEvent || (f.Rule == lint.BadWeight && f.Severity == results.Error)
	})
	// The order is that of cause and effect: an earlier rule's finding takes an object from the later ones.
	for _, rule := range []func(*subject, step){a.permissions, a.failure, a.blocked, a.luckyTTL, a.deletedInUse, a.state, a.wanted, a.content, a.oneEngineOnly, a.privilege} {
		a.eachStep(rule)
	}
	a.addLint(func(f results.Finding) bool { return f.Rule != lint.WeightTie && f.Rule != lint.MixedAnnotations })
	a.eachStep(a.leftovers)
	a.eachStep(a.orderByName)
	a.addLint(func(f results.Finding) bool { return f.Rule == lint.MixedAnnotations })
	a.harmless(run)
	for i, f := range a.findings {
		if len(f.Engines) > 0 && f.Rule != HarmlessDifference {
			a.findings[i].Message = "Under " + engineList(f.Engines) + ", " + f.Message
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

func newAnalysis(run *results.Run) *analysis {
	a := &analysis{
		check: run.Check, rendered: map[trace.Ref]trace.Object{}, owner: map[trace.Ref]int{}, unstarted: map[int]trace.Ref{},
		users: map[trace.Ref][]trace.Object{}, bindings: map[trace.Ref][]trace.Object{},
	}
	if len(run.Scenarios) > 0 {
		a.chart, a.declared = run.Scenarios[0].Name, run.Scenarios[0].Objects
	}
	for _, object := range a.declared {
		if a.rendered[object.Ref] = object; object.IsTest() {
			continue
		}
		for _, account := range object.Grants {
			a.bindings[account] = append(a.bindings[account], object)
		}
		for _, used := range object.Uses {
			if trace.RunsPods(object.Kind) {
				a.users[used] = append(a.users[used], object)
			}
		}
	}
	for _, engine := range run.Engines {
		for _, cell := range run.Cells {
			if cell.Engine == engine && cell.Trouble() == "" {
				a.subjects = append(a.subjects, newSubject(cell))
			}
		}
	}
	return a
}

func newSubject(cell trace.Cell) *subject {
	s := &subject{engine: cell.Engine, cell: cell, objects: map[trace.Ref]trace.Object{}, stories: map[trace.Ref][]results.Proof{}}
	for _, object := range cell.Objects {
		s.objects[object.Ref] = object
	}
	for i, view := range cell.Views() {
		current := step{View: view, index: i, requests: view.Requests(), byObject: map[trace.Ref][]trace.Event{}}
		for _, e := range current.requests {
			current.byObject[e.Ref] = append(current.byObject[e.Ref], e)
			s.stories[e.Ref] = append(s.stories[e.Ref], s.proof(current, e))
		}
		s.steps = append(s.steps, current)
	}
	return s
}

func (s *subject) proof(in step, e trace.Event) results.Proof {
	return results.Proof{Engine: s.engine, Step: in.Label(), Event: e}
}

// proofs returns the step's last few events on the objects, in order.
func (s *subject) proofs(in step, refs ...trace.Ref) []results.Proof {
	var proofs []results.Proof
	for _, ref := range refs {
		for _, e := range in.byObject[ref] {
			if e.Action != trace.Updated || len(e.Changed) > 0 {
				proofs = append(proofs, s.proof(in, e))
			}
		}
	}
	slices.SortStableFunc(proofs, func(x, y results.Proof) int {
		return cmp.Or(cmp.Compare(len(x.ResourceVersion), len(y.ResourceVersion)), cmp.Compare(x.ResourceVersion, y.ResourceVersion))
	})
	return proofs[max(0, len(proofs)-6):]
}

func (s *subject) isArgo() bool { return trace.EngineName(s.engine) == trace.ArgoCD }

func (in step) did(ref trace.Ref, action trace.Action) bool {
	return slices.ContainsFunc(in.byObject[ref], func(e trace.Event) bool { return e.Action == action })
}

func (in step) existedBefore(ref trace.Ref) bool { return len(in.Before[in.Namer.ID(ref, "")]) > 0 }
func (in step) existsAfter(ref trace.Ref) bool   { return len(in.After[in.Namer.ID(ref, "")]) > 0 }

func (a *analysis) eachStep(rule func(*subject, step)) {
	for _, s := range a.subjects {
		for _, in := range s.steps {
			if in.Outcome != trace.Skipped && in.Outcome != trace.Unsupported {
				rule(s, in)
			}
		}
	}
}

// counterparts returns the same step under the other tool, wherever it succeeded.
func (a *analysis) counterparts(s *subject, in step) []step {
	var steps []step
	for _, other := range a.subjects {
		if other.isArgo() != s.isArgo() && in.index < len(other.steps) && other.steps[in.index].Outcome == trace.Succeeded {
			steps = append(steps, other.steps[in.index])
		}
	}
	return steps
}

// object prefers what the store held to what we rendered.
func (a *analysis) object(s *subject, ref trace.Ref) trace.Object {
	if object, ok := s.objects[ref]; ok {
		return object
	}
	object := a.rendered[ref]
	object.Ref = ref
	return object
}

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

func (a *analysis) add(s *subject, in step, r report) {
	i, taken := a.owner[r.ref]
	if taken && r.severity.Rank() <= a.findings[i].Severity.Rank() {
		f := &a.findings[i]
		if f.Rule == r.rule && f.Ref == r.ref && f.Severity == r.severity && len(f.Engines) > 0 && !slices.Contains(f.Engines, s.engine) {
			f.Engines = append(f.Engines, s.engine)
		}
		return
	}
	f := results.Finding{
		Rule: r.rule, Severity: r.severity, Ref: r.ref, Message: r.message, Fix: r.fix, Engines: []string{s.engine}, Step: in.Label(),
		Proof: s.proofs(in, append([]trace.Ref{r.ref}, r.also...)...),
	}
	if r.kind != "" {
		f.Page = words.KindPage(r.kind)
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
				Engines: d.Between[:], Step: d.Step, Template: source.Template, Line: source.Line,
			})
		}
	}
}

func engineList(engines []string) string {
	titles := make([]string, len(engines))
	for i, engine := range engines {
		titles[i] = trace.EngineTitle(engine)
	}
	if last := len(titles) - 1; last > 0 {
		return strings.Join(titles[:last], ", ") + " and " + titles[last]
	}
	return titles[0]
}
