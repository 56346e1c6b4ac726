package results

import (
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Comparison is what `hookdiff compare` comes to: scenarios under two builds, which are held against each other and to nothing else.
type Comparison struct {
	ScenarioRun
	Contrast Contrast
}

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
	// Charts counts those that were generated and explored.
	Charts int `json:"charts,omitempty"`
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
