package results

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// ProbeKind is the reason for a run that a check adds by itself.
type ProbeKind string

// The kinds of probe.
const (
	RaisedVersion      ProbeKind = "raised-version"
	FreshInstall       ProbeKind = "fresh-install"
	TimePassing        ProbeKind = "time-passing"
	ProposedAssumption ProbeKind = "proposed-assumption"
	HookMakesWay       ProbeKind = "hook-makes-way"
	SlowWebhook        ProbeKind = "slow-webhook"
	HookFailsOnce      ProbeKind = "hook-fails-once"
	Retried            ProbeKind = "retried"
	InjectedFailure    ProbeKind = "injected-failure"
)

// ProbeKinds lists them all.
var ProbeKinds = []ProbeKind{RaisedVersion, FreshInstall, TimePassing, ProposedAssumption, HookMakesWay, SlowWebhook, HookFailsOnce, Retried, InjectedFailure}

// FollowsFailure is true for the probes that ask only whether the release recovers.
func (k ProbeKind) FollowsFailure() bool {
	return k == HookFailsOnce || k == Retried || k == InjectedFailure
}

// Probe marks a scenario as one that a check added.
type Probe struct {
	Kind ProbeKind `json:"kind"`
	// About says what it did, and what in the chart called for that.
	About string `json:"about"`
	// Wanted is that of Check, for the probe's own steps.
	Wanted map[string][]trace.ID `json:"wanted,omitempty"`
	// Reasons says, for each object of a proposed assumption, what suggests it.
	Reasons    map[trace.ID]string `json:"reasons,omitempty"`
	Admissions []Admission         `json:"admissions,omitempty"`
}

// Admission is an object whose creation a fail-closed webhook of the chart must admit, and the workload that would answer.
type Admission struct {
	Object        trace.Ref `json:"object"`
	Configuration trace.Ref `json:"configuration"`
	Backend       trace.Ref `json:"backend"`
}

// AskedFor returns the cells that are no probe's.
func (r *Run) AskedFor() []trace.Cell {
	isProbe := map[string]bool{}
	for _, s := range r.Scenarios {
		isProbe[s.Name] = s.Probe != nil
	}
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell trace.Cell) bool { return isProbe[cell.Scenario] })
}
