// Package results holds what each command comes to, with all that is needed to judge and draw it again. results.json stores it.
package results

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Result is a *ScenarioRun, a *Comparison, a *Repository or an *Exploration.
type Result interface {
	// Under is the conditions under which it ran.
	Under() *Conditions
	// Whole has all its scenarios and cells.
	Whole() *Run
	// Doubts lists why it proves less than it should.
	Doubts() []string
	// ExitCode is the contract's word on it, once it has been judged. A broken run is never a pass and never a failure.
	// Else a failure outweighs an inconclusive cell, since it stands whatever that cell would have shown.
	ExitCode() int
	// File is the form in which it is stored.
	File() File
}

// Conditions say when, where and under which engines something ran.
type Conditions struct {
	Hookdiff string         `json:"hookdiff,omitempty"`
	Started  string         `json:"started,omitempty"`
	Seconds  float64        `json:"seconds,omitempty"`
	Cost     *Cost          `json:"cost,omitempty"`
	Cluster  Cluster        `json:"cluster"`
	Columns  []trace.Column `json:"engines,omitempty"`
	// Settings names whatever was not an engine's default.
	Settings []string `json:"settings,omitempty"`
	// Problem is why the run as a whole is inconclusive.
	Problem string `json:"problem,omitempty"`
}

// Under implements Result.
func (c *Conditions) Under() *Conditions { return c }

// AddProblem adds a line to why the run is inconclusive.
func (c *Conditions) AddProblem(line string) { c.Problem = strings.TrimSpace(c.Problem + "\n" + line) }

// Run is the traces of some scenarios under some engines.
type Run struct {
	Conditions
	Scenarios []Scenario   `json:"scenarios,omitempty"`
	Cells     []trace.Cell `json:"cells"`
	// Matrix and Unjudged follow from the rest, and are worked out again whenever a file is read.
	Matrix []Row `json:"matrix,omitempty"`
	// Unjudged has a sentence for each column of which some scenarios neither record nor claim anything.
	Unjudged []string `json:"-"`
}

// Whole implements Result.
func (r *Run) Whole() *Run { return r }

// Doubts implements Result.
func (r *Run) Doubts() []string {
	switch {
	case r.Problem != "":
		return []string{r.Problem}
	case len(r.Cells) == 0:
		return []string{"no cell ran"}
	default:
		return nil
	}
}

// Troubles lists the doubts, and then why each inconclusive cell is.
func (r *Run) Troubles() []string {
	troubles := r.Doubts()
	for _, cell := range r.Cells {
		if trouble := cell.Trouble(); trouble != "" {
			troubles = append(troubles, cell.Column.Title()+": "+trouble)
		}
	}
	return troubles
}

func (r *Run) has(verdict Verdict) bool {
	return slices.ContainsFunc(r.Matrix, func(row Row) bool { return row.Verdict == verdict })
}

// exitCode takes whether anything that was judged fails, and whether there are doubts besides the cells'.
func (r *Run) exitCode(fails, isInDoubt bool) int {
	switch {
	case r.Problem != "":
		return fault.ExitInconclusive
	case fails:
		return fault.ExitUnexpected
	case isInDoubt || r.has(Inconclusive):
		return fault.ExitInconclusive
	default:
		return fault.ExitOK
	}
}

// Cost is what the process had used when the run ended. A kind node's share is not in it.
type Cost struct {
	OwnCPUSeconds      float64 `json:"ownCpuSeconds"`
	ChildrenCPUSeconds float64 `json:"childrenCpuSeconds"`
	OwnPeakMiB         int64   `json:"ownPeakMiB"`
}

// The values of --cluster. A run takes place on one of the last two.
const (
	AutoCluster     = "auto"
	KindCluster     = "kind"
	EmbeddedCluster = "embedded"
)

// Cluster says where the run took place.
type Cluster struct {
	Type       string `json:"type"`
	Kubernetes string `json:"kubernetes"`
	Reason     string `json:"reason,omitempty"`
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
	// Wanted is that of a check's request, for a scenario of a comparison.
	Wanted map[string][]trace.ID `json:"wanted,omitempty"`
}

// Source is one template.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// IsOutline is true if it has only the start of each object, with no value.
	IsOutline bool `json:"outline,omitempty"`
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
