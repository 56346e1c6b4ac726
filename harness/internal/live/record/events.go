package record

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

type orderedEvent struct {
	trace.Event
	revision Revision
}

func isParty(actor string) bool {
	return trace.IsTool(actor) || actor == trace.ActorUser
}

// Events returns the events in the store's order, cut into steps: step i has those after ends[i] up to ends[i+1].
// It leaves out what no engine or user ever wrote, such as a Job's Pods, and Helm's own release records.
func (s *Scope) Events(ends []Revision) ([][]trace.Event, []trace.Object) {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	events, objects := s.changeEvents()
	events = append(events, s.refusalEvents(ends)...)
	// Stable, so that a refusal follows the write whose revision it borrows.
	slices.SortStableFunc(events, func(a, b orderedEvent) int { return cmp.Compare(a.revision, b.revision) })

	steps := make([][]trace.Event, max(0, len(ends)-1))
	for i := range steps {
		steps[i] = []trace.Event{}
	}
	for _, e := range events {
		if i := stepOf(ends, e); i >= 0 && i < len(steps) {
			e.ResourceVersion = strconv.FormatUint(uint64(e.revision), 10)
			steps[i] = append(steps[i], e.Event)
		}
	}
	return steps, objects
}

// stepOf never sees a write at a step's end, which is a sentinel's revision. A refusal there came after it.
func stepOf(ends []Revision, e orderedEvent) int {
	i, _ := slices.BinarySearch(ends, e.revision+1)
	return i - 1
}

func (s *Scope) millis(at time.Time) int64 { return at.Sub(s.began).Milliseconds() }

func (s *Scope) touchedByParty(of *state) bool {
	return !of.bookkeeping && s.firstWrite(of, func(w *write) bool { return isParty(w.actor) }) != ""
}

func (s *Scope) changeEvents() ([]orderedEvent, []trace.Object) {
	var events []orderedEvent
	var objects []trace.Object
	objectIndex, lastWritten := map[trace.Ref]int{}, map[key]content{}
	secretValues := valueHistory{}
	for _, c := range s.changes {
		now := c.current
		isKeptClaim := s.KeepClaims && now.Kind == "PersistentVolumeClaim" && !now.ephemeral
		if !isKeptClaim && !s.touchedByParty(now) {
			continue
		}
		if i, known := objectIndex[now.Ref]; known {
			objects[i] = now.Object
		} else {
			objectIndex[now.Ref], objects = len(objects), append(objects, now.Object)
		}
		copied := secretValues.add(now, lastWritten[now.key])
		add := func(action trace.Action, actor string, changed []string) {
			events = append(events, orderedEvent{revision: now.revision, Event: trace.Event{
				Action: action, Ref: now.Ref, GenerateName: now.GenerateName, UID: string(now.uid),
				Actor: actor, Hook: now.Hook(), PlainToHelm: now.Hook() != "" && !now.IsHelmHook(),
				Changed: changed, Copied: copied, Millis: s.millis(now.seenAt),
			}})
		}
		switch before := c.previous; {
		case now.gone:
			add(trace.Deleted, s.deleter(now), nil)
		case before == nil:
			var changed []string
			if earlier, again := lastWritten[now.key]; again {
				changed = now.content.changedSince(earlier)
			}
			add(trace.Created, s.creator(now), changed)
			lastWritten[now.key] = now.content
		case now.deleting && !before.deleting:
			add(trace.Deleting, s.deleter(now), nil)
		case now.end != "" && before.end == "":
			// A Pod that is killed by its deletion has no result of its own.
			if !now.deleting {
				add(now.end, s.updater(now), nil)
			}
		case isParty(s.updater(now)):
			// On an object that is on its way out, only new content is news.
			if changed := now.content.changedSince(before.content); !now.deleting || len(changed) > 0 {
				add(trace.Updated, s.updater(now), changed)
			}
			lastWritten[now.key] = now.content
		}
	}
	return events, objects
}

// refusalEvents shows a refused Pod on the object that wanted it, and a repeated refusal once a step.
func (s *Scope) refusalEvents(ends []Revision) []orderedEvent {
	type sameRefusal struct {
		trace.Ref
		uid  string
		step int
	}
	var events []orderedEvent
	seen := map[sameRefusal]bool{}
	for _, r := range s.refusals {
		e := orderedEvent{revision: r.after, Event: trace.Event{
			Action: trace.Rejected, Ref: r.Ref, GenerateName: r.generateName, Actor: r.actor, Message: r.message, Refusal: r.why, Millis: s.millis(r.at),
		}}
		if owner := s.lives[r.owner]; owner != nil && r.Kind == "Pod" && !isParty(r.actor) && !s.isRepeat(r) {
			root := s.root(owner)
			e.Ref, e.GenerateName, e.UID, e.Hook = root.last.Ref, root.last.GenerateName, string(root.last.uid), root.last.Hook()
			e.revision = max(e.revision, owner.born)
		} else if !isParty(r.actor) {
			continue
		}
		if same := (sameRefusal{e.Ref, e.UID, stepOf(ends, e)}); !seen[same] {
			seen[same], events = true, append(events, e)
		}
	}
	return events
}

// isRepeat is true if a controller, whose cache was behind, was refused a Pod that it had made already.
func (s *Scope) isRepeat(r refusal) bool {
	if r.why.Reason != trace.ReasonAlreadyExists {
		return false
	}
	// The watch may not have shown that Pod yet. One that belongs to something else is in the way for good.
	other := s.recorder.byRef[r.Ref]
	return other == nil || other.owner == r.owner
}

// root follows a Pod's owners up to the object that the chart made.
func (s *Scope) root(l *life) *life {
	// Owner references are a chart's to write, so they may form a ring.
	for range 4 {
		if owner := s.lives[l.last.owner]; owner != nil {
			l = owner
		}
	}
	return l
}
