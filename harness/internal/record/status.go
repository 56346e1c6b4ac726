package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Status is what the record says of a cell right now.
type Status struct {
	// Activity grows with every change.
	Activity int
	// Newest is the highest revision among the changes.
	Newest Revision
	// Begun is true once the running step has changed anything, Helm's release record included.
	Begun    bool
	Blockers []trace.Blocker
	// Fresh holds the blocked objects that the running step made.
	Fresh map[trace.Ref]bool
	// Busy is true while the cluster still owes this step something: a Job's end, a Pod's start, a deletion.
	Busy bool
	// Starting names a Pod of this step that has not started, although nothing holds it back.
	Starting *trace.Ref
	// Settling is true while deletions are under way that nothing blocks.
	Settling bool
}

// loopCount is how often an engine must create one name in one step for that to be a loop. Hooks come twice at most.
const loopCount = 4

// BeginStep says that what follows the revision belongs to a new step.
func (s *Scope) BeginStep(at Revision) {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	s.stepStart = at
}

// Exists reports whether the object is in the store.
func (s *Scope) Exists(ref trace.Ref) bool {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	return s.recorder.byRef[ref] != nil
}

// Status looks at the live objects.
func (s *Scope) Status() Status {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	status := Status{Activity: s.activity, Fresh: map[trace.Ref]bool{}}
	status.Newest, status.Begun = s.newest, s.newest > s.stepStart
	view := s.newView()
	blocked := map[*life]bool{}
	for _, l := range view.alive {
		blocker, ok := view.blocker(l)
		if root := s.root(l); ok && !blocked[root] {
			blocker.Ref, blocked[root] = root.last.Ref, true
			status.Blockers, status.Fresh[blocker.Ref] = append(status.Blockers, blocker), root.born > s.stepStart
		}
	}
	for _, l := range view.alive {
		now := l.last
		if blocked[s.root(l)] {
			continue
		}
		leaving := now.deleting || (now.expires && now.end != "") || (now.owner != "" && s.lives[now.owner] != nil && s.lives[now.owner].last.gone)
		// What a blocked object holds back, such as its Namespace or CRD, is as stuck as it is.
		if leaving && len(status.Blockers) > 0 && (now.Kind == "Namespace" || now.key.resource == crdResource) {
			continue
		}
		unfinished := trace.RunsOnce(now.Kind) && now.end == "" && (now.Kind == "Job" || now.owner == "" && now.Hook() != "" || now.phase == "Pending")
		if now.Kind == "Pod" && now.phase == "Pending" && !leaving && l.born > s.stepStart {
			status.Starting = &now.Ref
		}
		status.Settling = status.Settling || leaving
		status.Busy = status.Busy || leaving || now.unready || (unfinished && l.born > s.stepStart)
	}
	status.Blockers = append(status.Blockers, s.loops()...)
	slices.SortFunc(status.Blockers, func(a, b trace.Blocker) int { return cmp.Compare(a.String(), b.String()) })
	return status
}

// view indexes the live objects for one look.
type view struct {
	*Scope
	alive []*life
	// consumers maps a claim to a Pod that uses it, and refused an owner to its newest refused Pod.
	consumers map[trace.Ref]*life
	refused   map[types.UID]refusal
}

func (s *Scope) newView() view {
	v := view{Scope: s, consumers: map[trace.Ref]*life{}, refused: map[types.UID]refusal{}}
	for _, l := range s.lives {
		if l.last.gone {
			continue
		}
		v.alive = append(v.alive, l)
		for _, need := range l.last.needs {
			if !l.last.deleting {
				v.consumers[need.Ref] = l
			}
		}
	}
	for _, r := range s.refusals {
		if r.Kind == "Pod" {
			v.refused[r.owner] = r
		}
	}
	return v
}

var missingAccount = regexp.MustCompile(`serviceaccount "([^"]+)" not found`)

func (v view) blocker(l *life) (trace.Blocker, bool) {
	now := l.last
	if now.deleting {
		return v.heldBy(now)
	}
	if r, ok := v.refused[now.uid]; ok && r.after >= l.lastChild && now.end == "" {
		match := missingAccount.FindStringSubmatch(r.message)
		if match == nil {
			return trace.Blocker{Cause: trace.CauseRefused, Message: "its Pod is refused: " + r.message}, true
		}
		if account := (trace.Ref{Kind: "ServiceAccount", Namespace: now.Namespace, Name: match[1]}); v.recorder.byRef[account] == nil {
			return missing(account, ""), true
		}
	}
	if now.phase != "Pending" {
		return trace.Blocker{}, false
	}
	for _, need := range now.needs {
		switch found := v.recorder.byRef[need.Ref]; {
		case v.Assumed != nil && v.Assumed(need.Ref):
		case found == nil || (found.deleting && found.Kind == "PersistentVolumeClaim"):
			return missing(need.Ref, ""), true
		case need.Key != "" && !slices.Contains(found.dataKeys, need.Key):
			return missing(need.Ref, need.Key), true
		}
	}
	if now.Kind == "PersistentVolumeClaim" && v.consumers[now.Ref] == nil {
		return trace.Blocker{Cause: trace.CauseNoConsumer, Message: "it is not bound until a Pod uses it, and none does"}, true
	}
	return trace.Blocker{}, false
}

func missing(needs trace.Ref, key string) trace.Blocker {
	message := fmt.Sprintf("it needs %s, which does not exist", needs)
	if key != "" {
		message = fmt.Sprintf("it needs the key %q, which %s lacks", key, needs)
	}
	return trace.Blocker{Cause: trace.CauseMissing, Needs: &needs, Message: message}
}

func (v view) heldBy(now *state) (trace.Blocker, bool) {
	for _, finalizer := range now.finalizers {
		domain, _, qualified := strings.Cut(finalizer, "/")
		if pod := v.consumers[now.Ref]; finalizer == "kubernetes.io/pvc-protection" && pod != nil {
			if user := v.root(pod).last; !user.deleting && !user.gone {
				return trace.Blocker{Cause: trace.CauseFinalizer, Needs: &user.Ref, Message: fmt.Sprintf("it cannot go while %s uses it", user.Ref)}, true
			}
		}
		// Kubernetes removes its own finalizers in time.
		own := finalizer == "foregroundDeletion" || finalizer == "orphan" || strings.HasSuffix(domain, ".k8s.io") || (qualified && strings.HasSuffix(domain, "kubernetes.io"))
		if !own {
			return trace.Blocker{Cause: trace.CauseFinalizer, Message: fmt.Sprintf("nothing removes its finalizer %s", finalizer)}, true
		}
	}
	return trace.Blocker{}, false
}

func (s *Scope) loops() []trace.Blocker {
	var loops []trace.Blocker
	for _, h := range s.byKey {
		if n := len(h.created); n >= loopCount && h.created[n-loopCount].born > s.stepStart && h.created[n-1].last.owner == "" {
			loops = append(loops, trace.Blocker{Ref: h.created[n-1].last.Ref, Cause: trace.CauseLoop, Message: "it is deleted and created again and again"})
		}
	}
	return loops
}
