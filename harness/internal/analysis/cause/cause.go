// Package cause explains broken guarantees, and proposes edits. Each cause is a value in a file of its own.
// It sees the facts of one violation, and never another cause's words. It has no say in a finding's rule or severity.
package cause

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Cause is one reason for which guarantees break.
type Cause struct {
	ID string
	// Doc is its line in the docs.
	Doc   string
	Tools Tools
	// Breaches lists those that it may explain.
	Breaches []guarantee.Breach
	// Explain returns nil if the violation has another cause.
	Explain func(guarantee.Violation) *Explanation
}

// Tools says under which tools a cause can arise.
type Tools int

// A tool either has Helm's code run the hooks, or runs them in its own way.
const (
	AnyTool Tools = iota
	HelmsCode
	OwnHooks
)

// Include reports whether the tool is among them.
func (t Tools) Include(tool trace.Tool) bool {
	return t == AnyTool || (t == HelmsCode) == tool.RunsHelm
}

// Explanation is what a cause adds to a violation. Each field may be left empty.
type Explanation struct {
	// Cause is the ID, which Explain fills in.
	Cause string
	// Message takes the place of the violation's own, and Why follows it.
	Message, Why string
	// Object is the culprit, of a violation that could only name the whole chart.
	Object trace.Ref
	// Advice never loses data.
	Advice   string
	Remedies []edit.Remedy
	// Page names the page of its kind of divergence.
	Page string
	// Group is equal for the violations of different objects that are to be told as one.
	Group string
}

// Explain returns the explanation of the first cause that fits, or an empty one.
func Explain(v guarantee.Violation, causes []Cause) Explanation {
	for _, c := range causes {
		if !slices.Contains(c.Breaches, v.Breach) || !c.Tools.Include(trace.ToolNamed(v.Step.Column.Tool)) {
			continue
		}
		if explanation := c.Explain(v); explanation != nil {
			explanation.Cause = c.ID
			return *explanation
		}
	}
	return Explanation{}
}

func isBlockedBy(v guarantee.Violation, cause trace.Cause) bool {
	return v.Blocker != nil && v.Blocker.Cause == cause
}

func pathsOf(fields []trace.RefusedField) (paths []string) {
	for _, field := range fields {
		paths = append(paths, field.Path)
	}
	return paths
}
