package results

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Check is what the check of one release comes to. Its first scenario has the steps that were asked for, and the others are probes.
type Check struct {
	Run
	Request Request
	// Findings follow from the rest.
	Findings []Finding
}

// ExitCode is that of Result.
func (c *Check) ExitCode() int {
	fails := slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Fails(c.Request.FailOn) })
	return c.exitCode(fails, len(c.Doubts()) > 0)
}

// Request is how `hookdiff check` was called. The values themselves are never stored.
type Request struct {
	Chart       string   `json:"chart"`
	From        string   `json:"from,omitempty"`
	Repo        string   `json:"repo,omitempty"`
	Version     string   `json:"version,omitempty"`
	FromVersion string   `json:"fromVersion,omitempty"`
	ValueFiles  []string `json:"valueFiles,omitempty"`
	// HasSettings is true if --set or a relative was given.
	HasSettings bool     `json:"hasSettings,omitempty"`
	SetupFiles  []string `json:"setupFiles,omitempty"`
	FailJobs    []string `json:"failJobs,omitempty"`
	// Change is what the change under --changed-since does to the release, or "".
	Change Change `json:"change,omitempty"`
	// ChangedLines come from git, which a saved run cannot ask.
	ChangedLines []ChangedLines `json:"changedLines,omitempty"`
	// Doubtful lists what the change newly needs, and what was put in only since a workload has the right to make it.
	Doubtful []Supposed `json:"doubtful,omitempty"`
	// DeployedBy is the tool whose findings alone can fail the check, or "" for all.
	DeployedBy string `json:"deployedBy,omitempty"`
	// ProbesLeftOut names the probes that the chart gave a reason for, and that --probes left out.
	ProbesLeftOut []string `json:"probesLeftOut,omitempty"`
	// Faults is set by --faults.
	Faults *FaultCount `json:"faults,omitempty"`
	// OnlyFailures is true for a written scenario, whose own steps are held to its recordings and not to the guarantees.
	OnlyFailures bool     `json:"onlyFailures,omitempty"`
	FailOn       Severity `json:"failOn,omitempty"`
	// Category, if set, is the name under which code scanning keeps this check's alerts.
	Category string `json:"category,omitempty"`
	// Wanted maps each step to the objects that its chart means to be there afterwards.
	Wanted   map[string][]trace.ID `json:"wanted,omitempty"`
	Accepted []Acceptance          `json:"accepted,omitempty"`
	// Values come from renderings, which a saved run cannot repeat.
	Values []ValueHint `json:"values,omitempty"`
	// Fixes is set by `hookdiff fix`.
	Fixes []ProvenFix `json:"fixes,omitempty"`
	// Lint is what the annotations alone show.
	Lint []Finding `json:"lint,omitempty"`
}

// Change is what becomes of a release.
type Change string

// A release that is renamed keeps its Application or HelmRelease, and gets another name or namespace.
const (
	Added   Change = "added"
	Changed Change = "changed"
	Renamed Change = "renamed"
	Removed Change = "removed"
)

// ChangedLines are those of a change that lead to the findings on one object, each as FILE:LINE.
type ChangedLines struct {
	trace.Ref
	Places []string `json:"places"`
}

// Supposed is an object that nothing declares, and the workload that may make it.
type Supposed struct {
	trace.Ref
	Maker trace.Ref `json:"maker"`
}

// FaultCount counts points, each a failure at one write under one engine.
type FaultCount struct {
	Points int `json:"points"`
	Tried  int `json:"tried"`
	// Missed counts those that were set and did not fire. They are not among the tried.
	Missed int `json:"missed,omitempty"`
}
