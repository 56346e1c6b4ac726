package record

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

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

// Status is what the record means now.
func (s *Scope) Status() snapshot.Status { return s.Diagnose(s.Snapshot()) }

// Snapshot copies what a diagnosis needs.
func (s *Scope) Snapshot() snapshot.Snapshot {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	seen := snapshot.Snapshot{
		Progress:   snapshot.Progress{Activity: s.activity, Newest: uint64(s.newest), Begun: s.newest > s.stepStart},
		Store:      map[trace.Ref]snapshot.Stored{},
		Assumed:    map[trace.Ref]bool{},
		Behaviours: s.Behaviours,
	}
	refusedPods := map[types.UID]refusal{}
	for _, r := range s.refusals {
		if r.Kind == "Pod" && !s.isRepeat(r) {
			refusedPods[r.owner] = r
		}
	}
	for _, l := range slices.SortedFunc(maps.Values(s.lives), func(a, b *life) int { return cmp.Compare(a.born, b.born) }) {
		object := s.describe(l)
		if r, ok := refusedPods[l.last.uid]; ok && r.after >= l.lastChild {
			object.Refusal = r.message
		}
		seen.Objects = append(seen.Objects, object)
		for _, ref := range object.Wants() {
			if found := s.recorder.byRef[ref]; found != nil {
				seen.Store[ref] = snapshot.Stored{Deleting: found.deleting, Keys: found.dataKeys}
			}
			seen.Assumed[ref] = s.Assumed != nil && s.Assumed(ref)
		}
	}
	return seen
}

func (s *Scope) describe(l *life) snapshot.Object {
	now := l.last
	object := snapshot.Object{
		Ref:          now.Ref,
		UID:          string(now.uid),
		Owner:        string(now.owner),
		IsHook:       now.Hook() != "",
		GenerateName: now.GenerateName,
		Born:         uint64(l.born),
		Changed:      uint64(now.revision),
		Fresh:        l.born > s.stepStart,
		Gone:         now.gone,
		Deleting:     now.deleting,
		Finalizers:   now.finalizers,
		MayYetGo:     now.deleting && time.Since(l.markedAt) < s.FinalizerGrace,
		Succeeded:    now.end == trace.Completed,
		Suspension:   now.suspension,
		Crashing:     now.crashing,
		Refusal:      now.heldBack,
		Phase:        now.phase,
		Ended:        now.end != "",
		Expires:      now.expires,
		Unready:      now.unready,
		Needs:        now.needs,
	}
	if created := s.byKey[now.key].created; l.ordinal == len(created) {
		for _, earlier := range created {
			if earlier.born > s.stepStart {
				object.Creations++
			}
		}
	}
	return object
}
