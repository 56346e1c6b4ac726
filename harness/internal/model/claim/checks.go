package claim

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// moment is an event in words, such as "Job/x is created again".
type moment struct {
	id     trace.ID
	phrase string
}

func newMoment(id, phrase string) moment { return moment{trace.ID(id), phrase} }

func (m moment) String() string { return string(m.id) + " " + m.phrase }

var actions = map[string][]trace.Action{
	"is created": {trace.Created}, "is created again": {trace.Created}, "is updated": {trace.Updated},
	"is deleted": {trace.Deleting, trace.Deleted}, "is gone": {trace.Deleted}, "is rejected": {trace.Rejected},
	"succeeds": {trace.Completed}, "fails": {trace.Crashed},
}

func (m moment) positions(step trace.View) []int {
	var found []int
	for i, e := range step.Events {
		if slices.Contains(actions[m.phrase], e.Action) && step.Namer.Event(e) == m.id {
			found = append(found, i)
		}
	}
	if m.phrase == "is created again" && len(found) > 0 {
		return found[1:]
	}
	return found
}

// story tells what happened to one object in the step.
func story(step trace.View, id trace.ID) string {
	var words []string
	for _, e := range step.Events {
		if step.Namer.Event(e) == id {
			words = append(words, string(e.Action))
		}
	}
	switch {
	case len(words) > 0:
		return fmt.Sprintf("%s: %s", id, strings.Join(words, ", "))
	case len(step.Before[id]) > 0:
		return fmt.Sprintf("%s is there and untouched", id)
	default:
		return fmt.Sprintf("%s is not there, and is never created", id)
	}
}

func outcomeStory(step trace.View) string {
	return strings.TrimSuffix(fmt.Sprintf("%s: %s", step.Outcome, step.Message), ": ")
}

func hasOutcome(want trace.Outcome) checker {
	return func(step trace.View) (bool, string) { return step.Outcome == want, outcomeStory(step) }
}

func timesOut(want bool) checker {
	return func(step trace.View) (bool, string) {
		return step.TimedOut == want, fmt.Sprintf("after %.0f s, %s", step.Seconds, outcomeStory(step))
	}
}

func messageContains(text string) checker {
	return func(step trace.View) (bool, string) {
		return strings.Contains(step.Namer.Text(step.Message), text), outcomeStory(step)
	}
}

func happens(m moment, want bool) checker {
	return func(step trace.View) (bool, string) { return (len(m.positions(step)) > 0) == want, story(step, m.id) }
}

func precedes(first, second moment) checker {
	return func(step trace.View) (bool, string) {
		a, b := first.positions(step), second.positions(step)
		switch {
		case len(a) == 0:
			return false, story(step, first.id)
		case len(b) == 0:
			return false, story(step, second.id)
		case a[0] < b[0]:
			return true, fmt.Sprintf("%s before %s", first, second)
		default:
			return false, fmt.Sprintf("%s before %s", second, first)
		}
	}
}

func createdTimes(id trace.ID, want int) checker {
	return func(step trace.View) (bool, string) {
		return len(moment{id, "is created"}.positions(step)) == want, story(step, id)
	}
}

func isRecreated(id trace.ID) checker {
	return func(step trace.View) (bool, string) {
		gone, created := moment{id, "is gone"}.positions(step), moment{id, "is created"}.positions(step)
		return len(gone) > 0 && len(created) > 0 && gone[0] < created[len(created)-1], story(step, id)
	}
}

func isPreserved(id trace.ID) checker {
	return func(step trace.View) (bool, string) {
		return len(step.Before[id]) > 0 && slices.Equal(step.Before[id], step.After[id]), story(step, id)
	}
}

func existsAfter(id trace.ID, want bool) checker {
	return func(step trace.View) (bool, string) { return (len(step.After[id]) > 0) == want, story(step, id) }
}

func existsWhile(needed, job trace.ID) checker {
	return func(step trace.View) (bool, string) {
		present, running, ended := maps.Clone(step.Before), map[string]bool{}, false
		for _, e := range step.Events {
			id := step.Namer.Event(e)
			present.Apply(id, e)
			if id == job && e.Action == trace.Created {
				running[e.UID] = true
			}
			if len(running) > 0 && len(present[needed]) == 0 {
				return false, fmt.Sprintf("%s is missing while %s runs", needed, job)
			}
			if id == job && running[e.UID] && (e.Action == trace.Completed || e.Action == trace.Crashed) {
				delete(running, e.UID)
				ended = true
			}
		}
		return ended && len(running) == 0, story(step, job)
	}
}

// changes with no field holds if the object is there at the end and none changed.
func changes(id trace.ID, field string) checker {
	return func(step trace.View) (bool, string) {
		var changed []string
		for _, e := range step.Events {
			if step.Namer.Event(e) == id {
				changed = append(changed, e.Changed...)
			}
		}
		if len(changed) == 0 {
			return field == "" && len(step.After[id]) > 0, story(step, id) + "; no field changes"
		}
		return slices.Contains(changed, field), fmt.Sprintf("%s changes %s", id, strings.Join(changed, ", "))
	}
}

func isBlocked(id trace.ID) checker {
	return func(step trace.View) (bool, string) {
		blocked := slices.ContainsFunc(step.Blockers, func(b trace.Blocker) bool { return step.Namer.ID(b.Ref, "") == id })
		return blocked, story(step, id)
	}
}
