package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// unreached says why the run could not have shown the finding that a fix is for, or returns "". Its absence proves nothing then.
func unreached(r *results.Check, proven Fix) string {
	target := proven.Finding
	name := r.Scenarios[0].Name
	if target.Probe != "" {
		name = target.Probe
	}
	columns := target.Columns
	if len(columns) == 0 {
		columns = r.Columns
	}
	for _, column := range columns {
		at := slices.IndexFunc(r.Cells, func(cell trace.Cell) bool { return cell.Scenario == name && cell.Column == column })
		if at < 0 {
			return fmt.Sprintf("under %s the probe that showed the finding did not run again", column.Title())
		}
		if step, isCut := cutShort(r.Cells[at], proven); isCut {
			return fmt.Sprintf("under %s the %s does not get far enough to show whether the finding is gone", column.Title(), step)
		}
	}
	return ""
}

// cutShort lets a step that broke before break again, if it got past all that the fix edited. A finding of `lint` has no step, and needs that of the first.
func cutShort(cell trace.Cell, proven Fix) (label string, isCut bool) {
	label = proven.Finding.Step
	if label == "" {
		label = cell.Steps[0].Label()
	}
	at := slices.IndexFunc(cell.Steps, func(step trace.Step) bool { return step.Label() == label })
	switch {
	case at < 0:
		return label, true
	case cell.Steps[at].Outcome == trace.Succeeded:
		return label, false
	default:
		isLeft := func(ref trace.Ref) bool { return ref.Kind != "" && !gotPast(cell.Steps[at], ref) }
		return label, !proven.brokeStep || slices.ContainsFunc(append(proven.Finding.Objects(), proven.touched...), isLeft)
	}
}

// gotPast is true if the step wrote the object or a copy of it, and saw a Job to its end.
func gotPast(step trace.Step, ref trace.Ref) bool {
	return slices.ContainsFunc(step.Events, func(e trace.Event) bool {
		isDone := e.Action == trace.Completed || (!trace.RunsOnce(ref.Kind) && (e.Action == trace.Created || e.Action == trace.Updated))
		return isDone && isSameOrCopy(e.Ref, ref)
	})
}

func isSameOrCopy(own, ref trace.Ref) bool {
	return own.Kind == ref.Kind && (own.Name == ref.Name || strings.HasPrefix(own.Name, ref.Name+"-"))
}
