package facts

import (
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Step is one step of a cell, with its events by object.
type Step struct {
	trace.View
	Cell *Cell
	// Chart is the version that the step works with.
	Chart *Chart
	// Column did the step. It need not be the cell's.
	Column trace.Column
	Index  int
	// Requests is the events with one for each deletion, placed where it was asked for.
	Requests []trace.Event
	byObject map[trace.Ref][]trace.Event
}

// Ran is false for a step that was skipped, or that the tool does not have.
func (s *Step) Ran() bool { return s.Outcome != trace.Skipped && s.Outcome != trace.Unsupported }

// Succeeded is the step's outcome.
func (s *Step) Succeeded() bool { return s.Outcome == trace.Succeeded }

// Hung is true if the step waited in vain, whether or not a timeout ended that.
func (s *Step) Hung() bool { return s.Outcome == trace.Stuck || s.TimedOut }

// RunsHelm is false for a tool that renders with Helm, and then runs the hooks in its own way.
func (s *Step) RunsHelm() bool { return trace.ToolNamed(s.Column.Tool).RunsHelm }

// TakesForHook is false for an object with only Argo CD's annotation, under a tool that does not read it.
func (s *Step) TakesForHook(object trace.Object) bool {
	return object.IsHelmHook() || (!s.RunsHelm() && object.Hook() != "")
}

// IsAutomated also goes by the column, for runs that were saved without the step's own word.
func (s *Step) IsAutomated() bool { return s.Automated || s.Column.IsAutomated() }

// Started is false where automation found nothing to do.
func (s *Step) Started() bool {
	return !s.IsAutomated() || (s.Op != trace.Upgrade && s.Op != trace.Adopt) || slices.ContainsFunc(s.Requests, trace.Event.ByEngine)
}

// ChangesChart is true if the step has another chart or other values than the step before it.
func (s *Step) ChangesChart() bool {
	return !s.Cell.SameChart && s.Index > 0 && s.Chart != s.Previous()
}

// Previous is the chart of the step before, or the step's own if it is the first.
func (s *Step) Previous() *Chart { return s.Cell.Steps[max(0, s.Index-1)].Chart }

// Wants is true for an object that the step's chart means to be there afterwards.
func (s *Step) Wants(id trace.ID) bool { return slices.Contains(s.Cell.wanted[s.Label()], id) }

// Rendered is the object as the step's chart has it, or else as the other version does.
func (s *Step) Rendered(ref trace.Ref) trace.Object {
	for _, c := range []*Chart{s.Chart, s.Cell.Any} {
		if object, found := c.Source(ref); found {
			return object
		}
	}
	return trace.Object{Ref: ref}
}

// Object is Rendered under the object's true name. What the cluster held counts instead, unless a later step has rewritten it from another chart.
func (s *Step) Object(ref trace.Ref) trace.Object {
	object := s.Rendered(ref)
	object.Ref = ref
	stored, isStored := s.Cell.stored[ref]
	if !isStored || (s.Chart != s.Cell.Newer && !s.Cell.SameChart && s.Chart.Has(ref)) {
		return object
	}
	stored.Template, stored.Line, stored.Study = object.Template, object.Line, object.Study
	return stored
}

// EventsOf lists the step's requests on one object.
func (s *Step) EventsOf(ref trace.Ref) []trace.Event { return s.byObject[ref] }

// Did reports whether that happened to the object in the step.
func (s *Step) Did(ref trace.Ref, action trace.Action) bool {
	return slices.ContainsFunc(s.byObject[ref], func(e trace.Event) bool { return e.Action == action })
}

// Position is that of the object's first such request in the step, or -1.
func (s *Step) Position(ref trace.Ref, action trace.Action) int {
	return slices.IndexFunc(s.Requests, func(e trace.Event) bool { return e.Ref == ref && e.Action == action })
}

// ExistedBefore is true for an object that was there when the step began.
func (s *Step) ExistedBefore(ref trace.Ref) bool { return len(s.Before[s.Namer.ID(ref, "")]) > 0 }

// ExistsAfter is true for an object that is there when the step has ended, if only as a terminating one.
func (s *Step) ExistsAfter(ref trace.Ref) bool { return len(s.After[s.Namer.ID(ref, "")]) > 0 }

// Survives is true for an object that was there before the step, and that nothing deleted in it.
func (s *Step) Survives(ref trace.Ref) bool {
	return s.ExistedBefore(ref) && !s.Did(ref, trace.Deleted)
}

// Deletions lists those of objects that were there before the step, unless the user asked for them.
func (s *Step) Deletions() []trace.Event {
	return slices.DeleteFunc(slices.Clone(s.Requests), func(e trace.Event) bool {
		return e.Action != trace.Deleted || e.Actor == trace.ActorUser || !slices.Contains(s.Before[s.Namer.Event(e)], e.UID)
	})
}

// Written lists each object that an engine created or updated in the step, once.
func (s *Step) Written() (refs []trace.Ref) {
	seen := map[trace.Ref]bool{}
	for _, e := range s.Requests {
		if (e.Action == trace.Created || e.Action == trace.Updated) && e.ByEngine() && !seen[e.Ref] {
			seen[e.Ref] = true
			refs = append(refs, e.Ref)
		}
	}
	return refs
}

// Changed lists the fields of the object that the step gave another value.
func (s *Step) Changed(ref trace.Ref) []string {
	var fields []string
	for _, e := range s.byObject[ref] {
		fields = append(fields, e.Changed...)
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// Regenerated lists the fields, to the list's item, that the step changed and that the template makes anew in each rendering.
func (s *Step) Regenerated(ref trace.Ref) []string {
	changed := s.Changed(ref)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Rendered(ref).Varying)), func(path string) bool {
		return !slices.ContainsFunc(changed, func(field string) bool { return trace.IsWithin(path, field) })
	})
}

// OnlyFollows is true if all that changed of the object is a checksum on its Pods or a CA bundle, which are made from other objects.
func (s *Step) OnlyFollows(ref trace.Ref) bool {
	isOwn := func(field string) bool {
		return !strings.Contains(field, "metadata.annotations.") && field != "webhooks" && !strings.HasSuffix(field, "caBundle")
	}
	return !slices.ContainsFunc(s.Changed(ref), isOwn)
}

// FollowersOf lists the objects that change only since that Secret or ConfigMap does.
func (s *Step) FollowersOf(ref trace.Ref) []trace.Ref {
	holdsCertificate := s.Rendered(ref).Is(trace.Certificate) || slices.Contains(slices.Collect(maps.Values(s.Rendered(ref).Varying)), trace.CertificateContent)
	return slices.DeleteFunc(s.Written(), func(other trace.Ref) bool {
		isRelated := holdsCertificate
		if trace.RunsPods(other.Kind) {
			isRelated = !trace.RunsOnce(other.Kind)
		}
		return !isRelated || len(s.Changed(other)) == 0 || !s.OnlyFollows(other)
	})
}

// DeletedSoFar reports whether an engine deleted the object in this step or an earlier one.
func (s *Step) DeletedSoFar(ref trace.Ref) bool {
	return slices.ContainsFunc(s.Cell.Steps[:s.Index+1], func(earlier *Step) bool {
		return slices.ContainsFunc(earlier.byObject[ref], func(e trace.Event) bool { return e.Action == trace.Deleted && e.ByEngine() })
	})
}

// WasTerminating is true if an earlier step asked for the object's deletion, and this one did not.
func (s *Step) WasTerminating(ref trace.Ref) bool {
	return s.DeletedSoFar(ref) && !s.Did(ref, trace.Deleted)
}

// Successor returns what the step made under a new name from the same place of a template.
func (s *Step) Successor(ref trace.Ref) (trace.Ref, bool) {
	source := s.Rendered(ref)
	for _, e := range s.Requests {
		isNew := e.Action == trace.Created && e.Kind == ref.Kind && e.Ref != ref && !s.ExistedBefore(e.Ref)
		if isNew && source.Template != "" && s.Rendered(e.Ref).SamePlace(source) {
			return e.Ref, true
		}
	}
	return trace.Ref{}, false
}

// ExpiredHooks lists the hooks that the step made and that their TTL removed.
func (s *Step) ExpiredHooks() (refs []trace.Ref) {
	for _, e := range s.Requests {
		if e.Hook != "" && e.Action == trace.Deleted && e.Actor == "ttl-after-finished-controller" && s.Did(e.Ref, trace.Created) {
			refs = append(refs, e.Ref)
		}
	}
	return refs
}

// Assumptions lists those about the object.
func (s *Step) Assumptions(ref trace.Ref) []spec.Assumption {
	return slices.DeleteFunc(slices.Clone(s.Cell.Spec.Assume), func(entry spec.Assumption) bool { return entry.Object != s.Namer.ID(ref, "") })
}

func (s *Step) proof(e trace.Event) results.Proof {
	return results.Proof{Column: s.Column, Step: s.Label(), Event: e}
}

// mostProofs is how many events a finding quotes.
const mostProofs = 6

// Proofs returns the step's last few events on the objects, in order.
func (s *Step) Proofs(refs ...trace.Ref) (proofs []results.Proof) {
	for _, e := range s.Requests {
		if slices.Contains(refs, e.Ref) && (e.Action != trace.Updated || len(e.Changed) > 0) {
			proofs = append(proofs, s.proof(e))
		}
	}
	return proofs[max(0, len(proofs)-mostProofs):]
}
