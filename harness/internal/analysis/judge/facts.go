// Package judge turns traces into divergences and verdicts. It is pure: it needs no cluster and no clock.
package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// observation is one step of one cell: its facts, and the sequence that its order comes from.
type observation struct {
	expected.Facts
	sequence []moment
	// joined[i] is true if nothing shows that sequence[i] had to follow sequence[i-1].
	joined []bool
}

func observe(cell trace.Cell) []observation {
	var steps []observation
	for _, view := range cell.Views() {
		o := observation{Facts: expected.Facts{Step: view.Label(), Outcome: view.Outcome, TimedOut: view.TimedOut}}
		looping := map[trace.ID]bool{}
		for _, blocker := range view.Blockers {
			looping[view.Namer.ID(blocker.Ref, "")] = blocker.Cause == trace.CauseLoop
		}
		o.Lives, o.Changes = lives(view, looping), changedFields(view)
		o.sequence = moments(view, looping)
		o.joined = joins(o.sequence, trace.ToolNamed(cell.Under(view.Step).Tool), view.Op)
		o.Order = stableOrder([]observation{o})
		steps = append(steps, o)
	}
	return steps
}

// lives leaves out updates, which are judged as content, and refusals, whose number and timing are not stable.
func lives(view trace.View, looping map[trace.ID]bool) map[trace.ID]trace.Life {
	gone := map[string]bool{}
	for _, e := range view.Events {
		gone[e.UID] = gone[e.UID] || e.Action == trace.Deleted
	}
	all := map[trace.ID]trace.Life{}
	for _, e := range view.Requests() {
		id, action := view.Namer.Event(e), e.Action
		if action == trace.Deleted && !gone[e.UID] {
			action = trace.Deleting
		}
		if action != trace.Updated && action != trace.Rejected {
			all[id] = append(all[id], action)
		}
	}
	if len(all) == 0 {
		return nil
	}
	for id, life := range all {
		if looping[id] {
			all[id] = trace.Life{trace.Looping}
		} else if strings.HasSuffix(string(id), "*") {
			// Several objects share a generated name's ID, and their lives interleave.
			slices.Sort(life)
		}
	}
	return all
}

func changedFields(view trace.View) map[trace.ID]expected.Words {
	var changes map[trace.ID]expected.Words
	for _, e := range view.Events {
		if len(e.Changed) == 0 {
			continue
		}
		if changes == nil {
			changes = map[trace.ID]expected.Words{}
		}
		id := view.Namer.Event(e)
		for _, field := range e.Changed {
			changes[id] = append(changes[id], view.Namer.Text(field))
		}
		slices.Sort(changes[id])
		changes[id] = slices.Compact(changes[id])
	}
	return changes
}

func outcomeWords(f expected.Facts) string {
	if f.TimedOut {
		return string(f.Outcome) + " after its timeout"
	}
	return string(f.Outcome)
}

func contentOf(f expected.Facts, id trace.ID) string {
	if fields := f.Changes[id]; len(fields) > 0 {
		return "changes " + strings.Join(fields, ", ")
	}
	return "keeps its content"
}

func sortedKeys[V any](a, b map[trace.ID]V) []trace.ID {
	return slices.Compact(slices.Sorted(func(yield func(trace.ID) bool) {
		maps.Keys(a)(yield)
		maps.Keys(b)(yield)
	}))
}

// signature is equal for two repeats that agree on everything but order.
func signature(steps []observation) string {
	var text strings.Builder
	for _, o := range steps {
		// fmt prints maps in key order.
		fmt.Fprintln(&text, o.Step, o.Outcome, o.TimedOut, o.Lives, o.Changes)
	}
	return text.String()
}
