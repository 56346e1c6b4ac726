package record

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Bounds say which objects are a cell's.
type Bounds struct {
	// Whole is true for a cell that has the cluster to itself.
	Whole      bool
	Namespaces []string
	// Names are its cluster-scoped objects. So is any whose name contains Release, which is a made-up name or "".
	Names   map[trace.Ref]bool
	Release string
	// Assumed, if set, tells the objects whose absence holds no Pod back.
	Assumed func(trace.Ref) bool
	// Behaviours is what the simulated node acts out for the cell.
	Behaviours trace.Behaviours
	// FinalizerGrace is how long a controller of the chart's own may take over a deletion, where such controllers really run.
	FinalizerGrace time.Duration
	// KeepClaims puts the volume claims that controllers make among the events.
	KeepClaims bool
	// Diagnose says what a snapshot means, on which the recorder has no opinion.
	Diagnose func(snapshot.Snapshot) snapshot.Status
	// Removed holds the UIDs of what earlier cells left, which an engine's cache may still show.
	Removed map[string]bool
}

// Scope is the record of one cell.
type Scope struct {
	Bounds
	// onPodFailed is called while the Pod's logs may still be had. It runs under the recorder's lock, so it must not wait.
	onPodFailed func(trace.Ref)

	recorder *Recorder
	start    Revision
	began    time.Time

	// The recorder's lock guards the rest.
	changes  []change
	writes   []*write
	refusals []refusal
	// lives holds every incarnation seen, and byKey those under one name, oldest first.
	lives map[types.UID]*life
	byKey map[key]*history
	// emptied holds the collections that were deleted whole, with who did it.
	emptied map[key]string
	lost    error
	// stepStart is the revision at which the running step began, and newest the highest seen.
	stepStart, newest Revision
	// checkedWrites and checkedChanges are how far the witnesses are known to agree.
	checkedWrites, checkedChanges int
	activity                      int
}

// change is one watch event. previous is nil for a creation.
type change struct{ previous, current *state }

// life is one UID.
type life struct {
	last *state
	// ordinal counts the creations under this key, up to and with this one. It is 0 for an object older than the cell.
	ordinal int
	born    Revision
	// lastChild is when it last got a Pod or another object of its own.
	lastChild Revision
	// markedAt is when it was marked for deletion.
	markedAt time.Time
}

// history is all that both witnesses saw under one key.
type history struct {
	created   []*life
	revisions map[Revision]bool
	// audited counts the creations in the audit log.
	audited int
	writes  []*write
	// writers holds the first write that answered with each revision; a later one changed nothing.
	writers map[Revision]*write
}

// Open starts the record of a cell. Call it before the cell's first write, and Close after its last.
func (r *Recorder) Open(ctx context.Context, bounds Bounds, onPodFailed func(trace.Ref)) (*Scope, error) {
	// Whatever was written before must have passed both witnesses, or it would show in one only.
	start, err := r.passSentinel(ctx)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	// So would a controller's write after the sentinel, if one witness has shown it already.
	start = max(start, r.watchedUpTo, r.auditedUpTo)
	s := &Scope{Bounds: bounds, onPodFailed: onPodFailed, recorder: r, start: start, stepStart: start, began: time.Now(),
		lives: map[types.UID]*life{}, byKey: map[key]*history{}, emptied: map[key]string{}}
	r.scopes[s] = true
	return s, nil
}

// IgnoreFailedPods ends the calls of onPodFailed. None is under way when it returns.
func (s *Scope) IgnoreFailedPods() {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	s.onPodFailed = nil
}

// Close ends the record.
func (s *Scope) Close() {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	delete(s.recorder.scopes, s)
}

func (s *Scope) covers(ref trace.Ref) bool {
	switch {
	case s.Whole:
		heartbeat := ref.Kind == "Node" || (ref.Kind == "Lease" && !slices.Contains(s.Namespaces, ref.Namespace))
		return !heartbeat && !strings.HasPrefix(ref.Namespace, trace.ControlPrefix)
	case ref.Namespace != "":
		return slices.Contains(s.Namespaces, ref.Namespace)
	default:
		return s.Names[ref] || (s.Release != "" && strings.Contains(ref.Name, s.Release))
	}
}

func (s *Scope) history(at key) *history {
	h := s.byKey[at]
	if h == nil {
		h = &history{revisions: map[Revision]bool{}, writers: map[Revision]*write{}}
		s.byKey[at] = h
	}
	return h
}

func (s *Scope) addState(previous, current *state) {
	h := s.history(current.key)
	h.revisions[current.revision] = true
	l := s.lives[current.uid]
	if l == nil {
		l = new(life)
		s.lives[current.uid] = l
		if previous == nil && current.revision > s.start {
			h.created = append(h.created, l)
			l.ordinal, l.born = len(h.created), current.revision
			if owner := s.lives[current.owner]; owner != nil {
				owner.lastChild = current.revision
			}
		}
	}
	l.last = current
	if current.deleting && l.markedAt.IsZero() {
		l.markedAt = current.seenAt
	}
	if current.revision > s.start {
		s.changes = append(s.changes, change{previous, current})
	}
	// Asking again for a deletion that is blocked, as Argo CD 2 does without end, rewrites the object and is no progress.
	if again := previous != nil && previous.deleting && !current.gone; !again && current.Kind != "Lease" {
		if s.newest = max(s.newest, current.revision); !current.bookkeeping {
			s.activity++
		}
	}
	if current.Kind == "Pod" && current.end == trace.Crashed && !current.deleting && (previous == nil || previous.end == "") && s.onPodFailed != nil {
		s.onPodFailed(current.Ref)
	}
}

func (s *Scope) addWrite(w *write) {
	if w.deletesAll {
		s.emptied[key{resource: w.key.resource, namespace: w.key.namespace}] = w.actor
		return
	}
	h := s.history(w.key)
	if w.creates {
		h.audited++
	}
	w.ordinal = h.audited
	h.writes = append(h.writes, w)
	if first := h.writers[w.revision]; first == nil || w.creates {
		h.writers[w.revision] = w
	}
	s.writes = append(s.writes, w)
}
