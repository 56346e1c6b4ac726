// Package diagnose works out why a cell waits. It is a pure function of a snapshot of the record.
package diagnose

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Of diagnoses a snapshot.
func Of(seen snapshot.Snapshot) snapshot.Status {
	v := newView(seen)
	status := snapshot.Status{Progress: seen.Progress, Fresh: map[trace.Ref]bool{}}
	blocked := map[*snapshot.Object]bool{}
	for _, object := range v.alive {
		blocker, isBlocked := v.blocker(object)
		if root := v.root(object); isBlocked && !blocked[root] {
			blocked[root] = true
			blocker.Ref = root.Ref
			status.Blockers = append(status.Blockers, blocker)
			status.Fresh[root.Ref] = root.Fresh
		}
	}
	for _, object := range v.alive {
		if !blocked[v.root(object)] {
			addWork(&status, object, v.isLeaving(object))
			status.Busy = status.Busy || v.awaitsFinalizer(object)
		}
	}
	status.Blockers = append(status.Blockers, loops(seen.Objects, status.Blockers)...)
	status.Floods = floods(seen.Objects)
	slices.SortFunc(status.Blockers, func(a, b trace.Blocker) int { return cmp.Compare(a.String(), b.String()) })
	return status
}

// addWork notes what the cluster still owes for an object that nothing blocks.
func addWork(s *snapshot.Status, object *snapshot.Object, leaving bool) {
	// What a blocked object holds back, such as its Namespace or CRD, is as stuck as it is.
	holdsOthers := object.Kind == "Namespace" || object.Kind == "CustomResourceDefinition"
	if leaving && holdsOthers && len(s.Blockers) > 0 {
		return
	}
	pending := object.Phase == "Pending"
	awaited := object.Kind == "Job" || (object.Owner == "" && object.IsHook) || pending
	unfinished := trace.RunsOnce(object.Kind) && !object.Ended && awaited
	if object.Kind == "Pod" && pending && !leaving && object.Fresh {
		s.Starting = &object.Ref
	}
	s.Settling = s.Settling || leaving
	s.Busy = s.Busy || leaving || object.Unready || (unfinished && object.Fresh)
}
