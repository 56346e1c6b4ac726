// Package results is the format of results.json. It holds all that is needed to judge and draw a run again.
package results

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// SchemaVersion is the format that this release writes.
const SchemaVersion = 1

// Run is one run, or several merged.
type Run struct {
	SchemaVersion int            `json:"schemaVersion" jsonschema:"enum=1"`
	Hookdiff      string         `json:"hookdiff,omitempty"`
	Started       string         `json:"started,omitempty"`
	Seconds       float64        `json:"seconds,omitempty"`
	Cost          *Cost          `json:"cost,omitempty"`
	Cluster       Cluster        `json:"cluster"`
	Columns       []trace.Column `json:"engines,omitempty"`
	// Settings names whatever was not an engine's default.
	Settings []string `json:"settings,omitempty"`
	Shards   []Shard  `json:"shards,omitempty"`
	// Partial is true for a shard on its own, which does not yet miss the others.
	Partial bool `json:"partial,omitempty"`
	// Problem is why the run as a whole is inconclusive.
	Problem string `json:"problem,omitempty"`
	Check   *Check `json:"check,omitempty"`
	// Releases is set if Check was given Applications, HelmReleases or several charts. Each has a Check of its own.
	Releases []Release `json:"releases,omitempty"`
	// Explored is set if `hookdiff explore` made the run.
	Explored  *Exploration `json:"explored,omitempty"`
	Scenarios []Scenario   `json:"scenarios,omitempty"`
	Cells     []trace.Cell `json:"cells"`

	// Matrix and Findings follow from the rest, and are worked out again whenever the file is read.
	Matrix   []Row     `json:"matrix,omitempty"`
	Findings []Finding `json:"findings"`
}

// Cost is what the process had used when the run ended. A kind node's share is not in it.
type Cost struct {
	OwnCPUSeconds      float64 `json:"ownCpuSeconds"`
	ChildrenCPUSeconds float64 `json:"childrenCpuSeconds"`
	OwnPeakMiB         int64   `json:"ownPeakMiB"`
}

// Cluster says where the run took place.
type Cluster struct {
	Type       string `json:"type"`
	Kubernetes string `json:"kubernetes"`
	Reason     string `json:"reason,omitempty"`
}

// Shard is one part of a run. Parts with the same Of belong together.
type Shard struct {
	Index int    `json:"index"`
	Count int    `json:"count"`
	Of    string `json:"of"`
}

// Scenario is a scenario as it was when it ran.
type Scenario struct {
	Name string `json:"name"`
	// Argument names it on a command line.
	Argument string         `json:"argument,omitempty"`
	Spec     spec.Spec      `json:"spec"`
	Expected *expected.File `json:"expected,omitempty"`
	// Objects is what its charts declare, and Sources their templates with Secret data masked.
	Objects []trace.Object `json:"objects,omitempty"`
	Sources []Source       `json:"sources,omitempty"`
	// Release names the row of Releases that it belongs to.
	Release string `json:"release,omitempty"`
	Probe   *Probe `json:"probe,omitempty"`
}

// Source is one template.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Check is how `hookdiff check` was called. The values themselves are never stored.
type Check struct {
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
	// DeployedBy is the tool whose findings alone can fail the check, or "" for all.
	DeployedBy string `json:"deployedBy,omitempty"`
	// ChangedSince is the revision of --changed-since.
	ChangedSince string `json:"changedSince,omitempty"`
	// Unchanged counts the releases that it left out since they are the same.
	Unchanged int `json:"unchanged,omitempty"`
	// Unknown is only in the files of commit 322ab78, which counted the releases that it could not compare, and gave them no row.
	Unknown int `json:"unknown,omitempty"`
	// UnusedAssumptions names the objects of those for all releases that fit none.
	UnusedAssumptions []trace.ID `json:"unusedAssumptions,omitempty"`
	// ProbesLeftOut names the probes that the chart gave a reason for, and that --probes left out.
	ProbesLeftOut []string `json:"probesLeftOut,omitempty"`
	FailOn        Severity `json:"failOn,omitempty"`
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

// Scenario returns the named scenario, or an empty one.
func (r *Run) Scenario(name string) Scenario {
	if i := slices.IndexFunc(r.Scenarios, func(s Scenario) bool { return s.Name == name }); i >= 0 {
		return r.Scenarios[i]
	}
	return Scenario{Name: name}
}

// Key names one square of the matrix.
type Key struct {
	Scenario string
	Column   trace.Column
}

// Repeats groups the cells by square.
func (r *Run) Repeats() map[Key][]trace.Cell {
	repeats := map[Key][]trace.Cell{}
	for _, cell := range r.Cells {
		key := Key{cell.Scenario, cell.Column}
		repeats[key] = append(repeats[key], cell)
	}
	return repeats
}

func (c Cluster) String() string {
	if c.Reason == "" {
		return c.Type + " " + c.Kubernetes
	}
	return c.Type + " " + c.Kubernetes + " (" + c.Reason + ")"
}

// AddProblem adds a line to why the run is inconclusive.
func (r *Run) AddProblem(line string) { r.Problem = strings.TrimSpace(r.Problem + "\n" + line) }

// Threshold is the severity from which a finding fails the run.
func (r *Run) Threshold() Severity {
	if r.Check == nil {
		return Error
	}
	return r.Check.FailOn
}
