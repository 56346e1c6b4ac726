package trial

import (
	"slices"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Faults is --faults, and the time that it may take for each release or scenario.
type Faults struct {
	Kinds  []trace.FaultKind
	Budget time.Duration
}

// DefaultFaultBudget tries the points of a small chart's hooks.
const DefaultFaultBudget = 2 * time.Minute

// ParseFaults reads all, none or a list of kinds.
func ParseFaults(words []string) (kinds []trace.FaultKind, err error) {
	for _, word := range words {
		switch kind := trace.FaultKind(strings.TrimSpace(word)); {
		case kind == "all" && len(words) == 1:
			return trace.Failures, nil
		case kind == "none" && len(words) == 1:
			return nil, nil
		case slices.Contains(trace.Failures, kind):
			kinds = append(kinds, kind)
		default:
			return nil, fault.Inputf("--faults is all, none, or any of crash, refuse, drop and lag, not %q", strings.Join(words, ","))
		}
	}
	return kinds, nil
}

// Try hands the probes to run, so many at a time, until the budget is spent. run adds their cells to into.
// A cell whose fault did not fire shows nothing, so it is counted and taken out again.
func (f Faults) Try(probes []probe.Probe, atOnce int, into *results.Check, run func([]probe.Probe) error) error {
	count, started := new(results.FaultCount), time.Now()
	into.Request.Faults = count
	for _, p := range probes {
		count.Points += len(p.Columns)
	}
	if f.Budget == 0 {
		return nil
	}
	for batch := range slices.Chunk(probes, atOnce) {
		before := len(into.Cells)
		err := run(batch)
		ran := len(into.Cells) - before
		into.Cells = slices.Concat(into.Cells[:before], slices.DeleteFunc(into.Cells[before:], hasMissed))
		count.Tried += len(into.Cells) - before
		count.Missed += ran - (len(into.Cells) - before)
		into.Scenarios = slices.DeleteFunc(into.Scenarios, func(s results.Scenario) bool {
			return s.Probe != nil && !slices.ContainsFunc(into.Cells, func(cell trace.Cell) bool { return cell.Scenario == s.Name })
		})
		if err != nil || into.Problem != "" || time.Since(started) > f.Budget {
			return err
		}
	}
	return nil
}

func hasMissed(cell trace.Cell) bool {
	last := cell.Steps[len(cell.Steps)-1]
	return last.Fault != nil && !last.Fault.Fired
}

// variantsAtOnce keeps a cluster busy, and overruns a budget by little.
const variantsAtOnce = 8

// Disturb runs probes of a written scenario. It returns them with its clean run, as a check that is yet to be judged, with an error too.
func (f Faults) Disturb(clean *results.Run, probes []probe.Probe, run func([]*scenario.Scenario) (*results.Run, error)) (*results.Check, error) {
	check := &results.Check{Run: *underOneName(clean), Request: results.Request{Chart: clean.Scenarios[0].Name, OnlyFailures: true}}
	check.Cells = slices.DeleteFunc(check.Cells, func(cell trace.Cell) bool { return cell.Repeat > 1 })
	return check, f.Try(probes, variantsAtOnce, check, func(batch []probe.Probe) error {
		var variants []*scenario.Scenario
		for _, p := range batch {
			variants = append(variants, p.Scenario)
		}
		ran, err := run(variants)
		if ran != nil {
			ran = underOneName(ran)
			for i := range ran.Scenarios {
				ran.Scenarios[i].Probe = &batch[i].Note
			}
			check.Append(ran)
		}
		return err
	})
}

// underOneName makes the run look like a check's. It also drops what the scenario expects, which a failure does not keep to.
func underOneName(run *results.Run) *results.Run {
	renamed := *run
	renamed.Cells, renamed.Matrix = make([]trace.Cell, len(run.Cells)), nil
	for i, cell := range run.Cells {
		renamed.Cells[i] = cell.UnderStandIn()
	}
	renamed.Scenarios = slices.Clone(run.Scenarios)
	for i := range renamed.Scenarios {
		described := &renamed.Scenarios[i]
		described.Expected, described.Spec.Expect = nil, nil
	}
	return &renamed
}
