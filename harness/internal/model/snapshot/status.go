package snapshot

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Looping is true if an object is made again and again.
func (s Status) Looping() bool {
	return len(s.Floods) > 0 || slices.ContainsFunc(s.Blockers, func(b trace.Blocker) bool { return b.Cause == trace.CauseLoop })
}

// Status is what a snapshot means.
type Status struct {
	Progress
	Blockers []trace.Blocker
	// Floods are the hooks that the running step has made very many of. Only the engine knows whether it was asked for so many.
	Floods []trace.Blocker
	// Fresh holds the blocked objects that the running step made.
	Fresh map[trace.Ref]bool
	// Busy is true while the cluster still owes this step something: a Job's end, a Pod's start, a deletion.
	Busy bool
	// Starting names a Pod of this step that has not started, although nothing holds it back.
	Starting *trace.Ref
	// Settling is true while deletions are under way that nothing blocks.
	Settling bool
}

// Loop is the blocker of an object that an engine keeps making.
func Loop(ref trace.Ref) trace.Blocker {
	return trace.Blocker{Ref: ref, Cause: trace.CauseLoop, Message: "it is deleted and created again and again"}
}
