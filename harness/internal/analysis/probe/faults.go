package probe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// point is one failure at one write of a step, and the columns that make that write.
type point struct {
	step    int
	fault   trace.Fault
	columns []trace.Column
	// turn is low for the points that are likeliest to show something.
	turn int
}

// Faults returns a probe for each failure of those kinds at each write of a clean run, the most telling first.
func Faults(s *scenario.Scenario, cells []trace.Cell, kinds []trace.FaultKind) []Probe {
	var points []point
	for _, cell := range cells {
		for index, step := range cell.Steps {
			// A rollback that is tried again goes to another revision.
			isRetried := step.Op.Deploys() || step.Op == trace.Uninstall
			if !isRetried || !reaches(cell, index) || s.Steps[index].Fault != nil || s.Steps[index].InterruptWhen != "" || step.Release != "" {
				continue
			}
			for _, own := range pointsIn(cell, index) {
				points = addPoint(points, own, cell.Column)
			}
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.turn, b.turn) })
	p := planner{Scenario: s}
	var probes []Probe
	for _, at := range points {
		if slices.Contains(kinds, at.fault.Kind) {
			name := fmt.Sprintf("%s in the %s", at.fault, s.Steps[at.step].Label())
			probe := p.upTo(at.step, &at.fault, name, results.InjectedFailure, "The same steps with one failure put in, and another attempt if the step breaks.")
			probe.Columns = at.columns
			probes = append(probes, probe)
		}
	}
	return probes
}

func addPoint(points []point, own point, column trace.Column) []point {
	at := slices.IndexFunc(points, func(known point) bool { return known.step == own.step && known.fault.String() == own.fault.String() })
	if at < 0 {
		at, points = len(points), append(points, own)
	}
	if !slices.Contains(points[at].columns, column) {
		points[at].columns = append(points[at].columns, column)
	}
	return points
}

func pointsIn(cell trace.Cell, index int) (points []point) {
	view := cell.Views()[index]
	tool := trace.ToolNamed(cell.Under(view.Step).Tool)
	requests := view.Requests()
	for _, e := range requests {
		// An update that changes no field is a tool's bookkeeping, and a generated name is not in a deletion's request.
		isWrite := e.Action == trace.Created || (e.Action == trace.Deleted && e.GenerateName == "") || (e.Action == trace.Updated && len(e.Changed) > 0)
		if !isWrite || !e.ByEngine() {
			continue
		}
		id := view.Namer.Event(e)
		at := fmt.Sprintf("%s is %s", id, e.Action)
		faults := []trace.Fault{
			{Kind: trace.Crash, At: at, When: trace.AfterWrite},
			{Kind: trace.Drop, At: at},
			{Kind: trace.Refuse, At: at},
			{Kind: trace.Crash, At: at, When: trace.BeforeWrite},
			{Kind: trace.Refuse, At: at, Status: trace.StatusConflict},
			{Kind: trace.Refuse, At: at, Status: trace.StatusTooManyRequests},
		}
		succeeds := slices.ContainsFunc(requests, func(end trace.Event) bool { return end.UID == e.UID && end.Action == trace.Completed })
		if e.Action == trace.Created && e.Hook != "" && succeeds && !tool.Polls {
			faults = slices.Insert(faults, 1, trace.Fault{Kind: trace.Lag, At: at, Until: string(id) + " succeeds"})
		}
		for turn, fault := range faults {
			if e.Hook == "" && e.Action != trace.Deleted {
				turn += 3
			}
			points = append(points, point{step: index, fault: fault, turn: turn})
		}
	}
	return points
}
