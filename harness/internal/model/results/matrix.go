package results

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Verdict is the judge's word on a square, a row or a run.
type Verdict string

// The three verdicts, and Skipped for a kind-only scenario on the embedded cluster.
const (
	AsExpected    Verdict = "as-expected"
	NotAsExpected Verdict = "not-as-expected"
	Inconclusive  Verdict = "inconclusive"
	Skipped       Verdict = "skipped"
)

// Row is one scenario of the matrix.
type Row struct {
	Scenario    string       `json:"scenario"`
	Verdict     Verdict      `json:"verdict"`
	Squares     []Square     `json:"engines"`
	Divergences []Divergence `json:"divergences,omitempty"`
	// Mismatches are recorded divergences that are gone, and unrecorded ones that came.
	Mismatches []Mismatch `json:"mismatches,omitempty"`
}

// Square is one engine in a row, over all repeats.
type Square struct {
	Column  trace.Column `json:"engine"`
	Verdict Verdict      `json:"verdict"`
	// Class is a letter that the engines of a row share if they behave alike.
	Class string `json:"class,omitempty"`
	// Seen says in a few words what a user would notice.
	Seen       string          `json:"seen,omitempty"`
	Outcomes   []trace.Outcome `json:"outcomes,omitempty"`
	Repeats    int             `json:"repeats"`
	Mismatches []Mismatch      `json:"mismatches,omitempty"`
	// Problem is why it is inconclusive or skipped.
	Problem string             `json:"problem,omitempty"`
	Race    []expected.Variant `json:"race,omitempty"`
	// Shown is the position among the repeats of the one worth drawing.
	Shown int `json:"shown,omitempty"`
	// Partings maps each column of another class to where the repeats that are shown first part.
	Partings map[trace.Column]Parting `json:"-"`
}

// Parting is the first divergence from another column: its step, and its position among a cell's events there, or -1 if it has no event.
type Parting struct {
	Step, Event int
	Sentence    string
}

// Mismatch is expected against seen.
type Mismatch struct {
	Step     string `json:"step,omitempty"`
	Expected string `json:"expected"`
	Seen     string `json:"seen"`
	// Count is how many repeats showed it.
	Count int `json:"count,omitempty"`
}

// The respects in which two cells can differ.
const (
	InOutcome = "outcome"
	InLife    = "life"
	InOrder   = "order"
	InContent = "content"
)

// Divergence is one difference between two engines.
type Divergence struct {
	Between  [2]trace.Column `json:"between"`
	Step     string          `json:"step"`
	In       string          `json:"in"`
	Object   trace.ID        `json:"object,omitempty"`
	Sentence string          `json:"sentence"`
}

// InItsStep is the sentence with its step. That of an outcome names the step already.
func (d Divergence) InItsStep() string {
	if d.In == InOutcome {
		return d.Sentence
	}
	return "In the " + d.Step + ", " + d.Sentence
}

// Name is the divergence's name in expected.yaml.
func (d Divergence) Name() string {
	if d.Object == "" || d.In == InOrder {
		return d.Step + " " + d.In
	}
	return d.Step + " " + d.In + " of " + string(d.Object)
}
