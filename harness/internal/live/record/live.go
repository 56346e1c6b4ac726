package record

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Live is an object that exists, with what it takes to address it.
type Live struct {
	trace.Object
	UID      string
	Revision Revision
	Resource schema.GroupVersionResource
	// Tracked is true if an engine created it, and it is neither owned by another object nor on its way out.
	Tracked bool
	// Writers names the tools that have written to it.
	Writers []string
	// Custom is true for a resource of a CRD.
	Custom     bool
	Finalizers []string
	Deleting   bool
	// WillExpire is true for a Job that has ended, and that its TTL will remove.
	WillExpire bool
}

// Live lists what the cell's engine and user made, and is still there.
func (s *Scope) Live() []Live { return s.made(s.touchedByParty) }

// Made is Live with what controllers made meanwhile, and Helm's release records.
func (s *Scope) Made() []Live { return s.made(func(*state) bool { return true }) }

func (s *Scope) made(wanted func(*state) bool) []Live {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	var objects []Live
	for _, l := range s.lives {
		now := l.last
		if now.gone || l.ordinal == 0 || !wanted(now) {
			continue
		}
		objects = append(objects, Live{
			Object:     now.Object,
			UID:        string(now.uid),
			Revision:   now.revision,
			Resource:   now.key.WithVersion(now.version),
			Tracked:    trace.IsTool(s.creator(now)) && now.owner == "" && !now.deleting,
			Writers:    s.writers(now),
			Custom:     s.recorder.custom[now.key.resource],
			Finalizers: now.finalizers,
			Deleting:   now.deleting,
			WillExpire: now.hasTTL && now.end != "",
		})
	}
	return objects
}

// ChangedOlder reports whether the cell's engine or user wrote to an object that was there before the cell.
func (s *Scope) ChangedOlder() bool {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	for _, l := range s.lives {
		if l.ordinal == 0 && s.touchedByParty(l.last) {
			return true
		}
	}
	return false
}

// IsGone reports whether the object was deleted, in this cell or just before it.
func (s *Scope) IsGone(uid string) bool {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	l := s.lives[types.UID(uid)]
	return s.Removed[uid] || (l != nil && l.last.gone)
}

func (s *Scope) writers(of *state) []string {
	return slices.DeleteFunc(trace.ToolNames(), func(tool string) bool {
		return s.firstWrite(of, func(w *write) bool { return w.actor == tool }) == ""
	})
}
