package facts

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// LastAttempt is the step without the events of its earlier attempts.
func (s *Step) LastAttempt() *Step {
	last := *s
	last.Requests = slices.DeleteFunc(slices.Clone(s.Requests), func(e trace.Event) bool { return e.Attempt < len(s.Earlier) })
	last.byObject = map[trace.Ref][]trace.Event{}
	for _, e := range last.Requests {
		last.byObject[e.Ref] = append(last.byObject[e.Ref], e)
	}
	return &last
}

// Undisturbed is the same step in the run that was asked for, or nil.
func (s *Step) Undisturbed() *Step {
	if s.Cell.Undisturbed == nil || s.Index >= len(s.Cell.Undisturbed.Steps) {
		return nil
	}
	return s.Cell.Undisturbed.Steps[s.Index]
}

// Count is how often that happened in the step to objects of that ID.
func (s *Step) Count(id trace.ID, action trace.Action) (count int) {
	for _, e := range s.Requests {
		if e.Action == action && s.Namer.Event(e) == id {
			count++
		}
	}
	return count
}

// TakesOver is true if the step's tool finds a release that Helm's code has deployed, and does not run that code itself.
func (s *Step) TakesOver() bool {
	return s.Op.Deploys() && s.Index > 0 && s.Cell.Steps[s.Index-1].RunsHelm() && !s.RunsHelm()
}
