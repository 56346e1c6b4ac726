package argocd

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// hookFinalizer is Argo CD's to remove, so it blocks only once Argo CD has plainly given up on it.
const hookFinalizer = "argocd.argoproj.io/hook-finalizer"

func (r *release) binds(blocker trace.Blocker, still time.Duration) bool {
	return !strings.Contains(blocker.Message, hookFinalizer) || still > r.Timeout
}

// syncBlockers returns the blocked objects that Argo CD itself says it waits for.
func (r *release) syncBlockers(app *application, status snapshot.Status, still time.Duration) []trace.Blocker {
	state := app.Status.OperationState
	// Argo CD 2 has no words of its own for the wait until an old hook is gone.
	awaitsDeletion := strings.Contains(state.Message, "deletion") || state.Message == "one or more tasks are running"
	if still < grace || status.Busy || state.Phase != "Running" || (!awaitsDeletion && !strings.HasPrefix(state.Message, "waiting")) {
		return nil
	}
	var awaited []trace.Ref
	var blockers []trace.Blocker
	for _, resource := range state.SyncResult.Resources {
		if resource.HookPhase != "Running" {
			continue
		}
		// Argo CD gives a cluster-scoped object the destination's namespace.
		ref, unscoped := resource.traceRef(), resource.traceRef()
		unscoped.Namespace = ""
		awaited = append(awaited, ref, unscoped)
		if !r.Record.Exists(ref) && !r.Record.Exists(unscoped) && still > 3*grace {
			blockers = append(blockers, trace.Blocker{Ref: ref, Cause: trace.CauseVanished, Message: "it is gone, and Argo CD still waits for it"})
		}
	}
	for _, blocker := range status.Blockers {
		// A sync's retries have a limit, so a hook that they make again and again is no hang.
		if blocker.Cause == trace.CauseLoop {
			continue
		}
		forDeletion := blocker.HoldsDeletion() && awaitsDeletion
		if (forDeletion || slices.Contains(awaited, blocker.Ref)) && r.binds(blocker, still) {
			blockers = append(blockers, blocker)
		}
	}
	return blockers
}

// staleCache is the error of deleting what is gone already, which passes by itself.
var staleCache = regexp.MustCompile(`^\S+ "[^"]+" not found$`)

// madeAlready is the error of creating a delete hook that its cache does not show: not yet, or never.
var madeAlready = regexp.MustCompile(`^\S+ "[^"]+" already exists$`)

// isLasting is false for no error of a deletion, and for one that a cache which catches up may end.
func (r *release) isLasting(problem string, still time.Duration) bool {
	return problem != "" && !staleCache.MatchString(problem) && (!madeAlready.MatchString(problem) || still > r.Timeout)
}

// deletionBlockers has no list of Argo CD's to go by, so it counts only what a deletion can wait for.
func (r *release) deletionBlockers(app *application, status snapshot.Status, still time.Duration) []trace.Blocker {
	// Argo CD looks for a delete hook under the name in its manifest, so it never finds one with a generateName.
	if len(status.Floods) > 0 {
		return status.Floods
	}
	var blockers []trace.Blocker
	for _, blocker := range status.Blockers {
		if blocker.Cause == trace.CauseLoop {
			return []trace.Blocker{blocker}
		}
		if (blocker.HoldsDeletion() || status.Fresh[blocker.Ref]) && r.binds(blocker, still) {
			blockers = append(blockers, blocker)
		}
	}
	if problem := app.condition("DeletionError"); len(blockers) == 0 && r.isLasting(problem, still) {
		blockers = []trace.Blocker{{Cause: trace.CauseFailed, Message: "every attempt ends with: " + problem}}
	}
	if still < 3*grace || status.Busy {
		return nil
	}
	return blockers
}
