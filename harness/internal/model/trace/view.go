package trace

import (
	"maps"
	"slices"
)

// Presence maps each object that exists to its UIDs. Only a generated name has several.
type Presence map[ID][]string

// View is a step with what existed around it.
type View struct {
	Step
	Namer         Namer
	Before, After Presence
}

// Views replays the cell.
func (c Cell) Views() []View {
	namer, present := c.Namer(), Presence{}
	present.replay(namer, c.Setup)
	views := make([]View, len(c.Steps))
	for i, step := range c.Steps {
		before := present
		present = maps.Clone(before)
		present.replay(namer, step.Events)
		views[i] = View{Step: step, Namer: namer, Before: before, After: present}
	}
	return views
}

func (p Presence) replay(namer Namer, events []Event) {
	for _, e := range events {
		p.Apply(namer.Event(e), e)
	}
}

// Apply moves the presence past one event. It never changes a list in place, so a clone stays as it was.
func (p Presence) Apply(id ID, e Event) {
	switch e.Action {
	case Created:
		p[id] = append(slices.Clip(p[id]), e.UID)
	case Deleted:
		if p[id] = slices.DeleteFunc(slices.Clone(p[id]), func(uid string) bool { return uid == e.UID }); len(p[id]) == 0 {
			delete(p, id)
		}
	default:
	}
}

// Requests returns the events with one Deleted for each deletion, placed where it was asked for.
// Helm deletes in the background and Argo CD in the foreground, and this makes the two comparable.
func (v View) Requests() []Event {
	asked := map[string]bool{}
	events := make([]Event, 0, len(v.Events))
	for _, e := range v.Events {
		if e.Action == Deleting || e.Action == Deleted {
			if asked[e.UID] {
				continue
			}
			asked[e.UID], e.Action = true, Deleted
		}
		events = append(events, e)
	}
	return events
}
