package results

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Exploration is what `hookdiff explore` comes to. The run's scenarios are its finds, and its cells the repeats that confirmed them.
type Exploration struct {
	Run
	Search Search
}

// Doubts implements Result.
func (e *Exploration) Doubts() []string {
	switch {
	case e.Problem != "":
		return []string{e.Problem}
	case e.Search.Charts <= 2*e.Search.Inconclusive:
		return []string{"most of the charts were inconclusive, or none ran"}
	default:
		return nil
	}
}

// ExitCode implements Result. A find has been confirmed, whatever became of the rest of the run.
func (e *Exploration) ExitCode() int {
	if len(e.Search.Finds) > 0 {
		return fault.ExitUnexpected
	}
	return e.exitCode(false, len(e.Doubts()) > 0)
}

// Search is what an exploration tried, and what it found.
type Search struct {
	Seed uint64 `json:"seed"`
	// Charts counts those that were generated and run, and Inconclusive those of them under which a column proved nothing.
	Charts       int `json:"charts"`
	Inconclusive int `json:"inconclusive"`
	// Combinations counts the pairs of features that they cover.
	Combinations int `json:"combinations"`
	// Sightings counts divergences before they are grouped, and Known those of them that were recognised without shrinking.
	Sightings int `json:"sightings"`
	Known     int `json:"known"`
	// Waiting counts the sightings that a later run has yet to shrink, and Unconfirmed the shrunk ones that their repeats did not bear out.
	Waiting     int `json:"waiting"`
	Unconfirmed int `json:"unconfirmed"`
	// Undecided counts those of the waiting ones that are between two columns, and no broken promise of one.
	Undecided int `json:"undecided,omitempty"`
	// Breaks counts the charts' cells in which a step failed or hung, and Explained those of them whose cause a rule of `check` names.
	Breaks    int `json:"breaks"`
	Explained int `json:"explained"`
	// Faults is what --faults has tried.
	Faults FaultCount `json:"faults,omitzero"`
	// Cells counts the cells that ran for each purpose.
	Cells ExploredCells `json:"cells"`
	// Seconds sums the time that the runs for each purpose took. They go side by side, so only the shares mean anything.
	Seconds ExploredSeconds `json:"seconds,omitzero"`
	Finds   []Find          `json:"finds"`
}

// ExploredCells is where an exploration's work went.
type ExploredCells struct {
	Exploring  int `json:"exploring"`
	Shrinking  int `json:"shrinking"`
	Confirming int `json:"confirming"`
}

// ExploredSeconds is where an exploration's time went.
type ExploredSeconds struct {
	Exploring  float64 `json:"exploring"`
	Shrinking  float64 `json:"shrinking"`
	Confirming float64 `json:"confirming"`
}

// Harm is the worst that a find does.
type Harm string

// The harms, the worst first.
const (
	HarmLoss    Harm = "data is deleted"
	HarmHang    Harm = "a step hangs"
	HarmFailure Harm = "a step ends otherwise"
	HarmContent Harm = "content differs"
	HarmLife    Harm = "an object is treated otherwise"
	HarmOrder   Harm = "the order differs"
)

var harms = []Harm{HarmLoss, HarmHang, HarmFailure, HarmContent, HarmLife, HarmOrder}

// Find is one mechanism, in the smallest scenario that showed it.
type Find struct {
	// Name is its scenario's.
	Name     string `json:"name"`
	Harm     Harm   `json:"harm"`
	Sentence string `json:"sentence"`
	// Chart says what is in the scenario.
	Chart   string         `json:"chart"`
	Objects int            `json:"objects"`
	Columns []trace.Column `json:"engines"`
	// Race is true if it showed in only some of the repeats.
	Race bool `json:"race,omitempty"`
	// Like names a scenario of the catalogue that shows the same, and Kind that one's kind of divergence.
	Like string `json:"like,omitempty"`
	Kind string `json:"kind,omitempty"`
}

// AddFinds keeps the worst first, and each name once.
func (e *Search) AddFinds(finds ...Find) {
	for _, find := range finds {
		if !slices.ContainsFunc(e.Finds, func(other Find) bool { return other.Name == find.Name }) {
			e.Finds = append(e.Finds, find)
		}
	}
	slices.SortStableFunc(e.Finds, func(a, b Find) int { return cmp.Compare(slices.Index(harms, a.Harm), slices.Index(harms, b.Harm)) })
}

// add joins another shard. The shards' combinations overlap, so the larger count stands for both.
func (e *Search) add(other *Search) {
	e.Charts += other.Charts
	e.Inconclusive += other.Inconclusive
	e.Combinations = max(e.Combinations, other.Combinations)
	e.Sightings += other.Sightings
	e.Known += other.Known
	e.Waiting += other.Waiting
	e.Undecided += other.Undecided
	e.Unconfirmed += other.Unconfirmed
	e.Breaks += other.Breaks
	e.Explained += other.Explained
	e.Faults.Points += other.Faults.Points
	e.Faults.Tried += other.Faults.Tried
	e.Faults.Missed += other.Faults.Missed
	e.Cells.Exploring += other.Cells.Exploring
	e.Cells.Shrinking += other.Cells.Shrinking
	e.Cells.Confirming += other.Cells.Confirming
	e.Seconds.Exploring += other.Seconds.Exploring
	e.Seconds.Shrinking += other.Seconds.Shrinking
	e.Seconds.Confirming += other.Seconds.Confirming
	e.AddFinds(other.Finds...)
}
