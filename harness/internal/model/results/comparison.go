package results

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Comparison is what `hookdiff compare` comes to: scenarios under two builds, which are held against each other and to nothing else.
type Comparison struct {
	ScenarioRun
	Contrast Contrast
}

// Doubts implements Result.
func (c *Comparison) Doubts() []string {
	doubts := c.ScenarioRun.Doubts()
	if len(c.Matrix) > 0 && !slices.ContainsFunc(c.Matrix, func(row Row) bool { return row.Verdict != Skipped }) {
		doubts = append(doubts, "every scenario needs kind, so nothing was compared")
	}
	if c.Contrast.Undecided > 0 {
		doubts = append(doubts, fmt.Sprintf("the budget ran out before %d of the differences in generated charts could be confirmed", c.Contrast.Undecided))
	}
	return doubts
}

// ExitCode implements Result.
func (c *Comparison) ExitCode() int { return c.exitCode(c.has(NotAsExpected), len(c.Doubts()) > 0) }

// File implements Result.
func (c *Comparison) File() File {
	file := c.ScenarioRun.File()
	file.Compared = new(c.Contrast)
	return file
}

// Contrast is how the second build differs from the first.
type Contrast struct {
	Base trace.Column `json:"base"`
	Head trace.Column `json:"head"`
	// LeftOut names the scenarios that would need a further tool.
	LeftOut []string `json:"leftOut,omitempty"`
	// Charts counts those that were generated and explored, and Undecided the differences in them that there was no time to confirm.
	Charts    int `json:"charts,omitempty"`
	Undecided int `json:"undecided,omitempty"`
	// Differences and Races follow from the cells. Races names the scenarios whose results vary, and no more under one build than under the other.
	Differences []Difference `json:"differences"`
	Races       []string     `json:"races,omitempty"`
}

// Effect is what a difference means to a user.
type Effect string

// The effects.
const (
	Broke   Effect = "broke"
	Fixed   Effect = "fixed"
	Altered Effect = "changed"
)

// Effects are in the order in which they are reported.
var Effects = []Effect{Broke, Fixed, Altered}

// Difference is one cause, with the scenarios that show it.
type Difference struct {
	Effect Effect `json:"effect" jsonschema:"enum=broke,enum=fixed,enum=changed"`
	// Rule is that of the harm that came or went, or "" if there is none.
	Rule string `json:"rule,omitempty"`
	// Scenarios has the smallest first, and Sentences say what differs in that one.
	Scenarios []string `json:"scenarios"`
	Sentences []string `json:"sentences"`
}

// add joins another shard. One whose engines could not be had does not know them.
func (c *Contrast) add(other *Contrast) {
	c.Base, c.Head = cmp.Or(c.Base, other.Base), cmp.Or(c.Head, other.Head)
	c.LeftOut = union(c.LeftOut, other.LeftOut...)
	c.Charts += other.Charts
	c.Undecided += other.Undecided
}
