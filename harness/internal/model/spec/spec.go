// Package spec says what to run, as plain data: the format of scenario.yaml.
package spec

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The installer's possible rights.
const (
	ClusterAdmin   = "cluster-admin"
	NamespaceAdmin = "namespace-admin"
)

// The verdicts on a documented claim.
const (
	Holds        = "holds"
	Contradicted = "contradicted"
)

// Spec is scenario.yaml. docs/scenarios.md explains each key.
type Spec struct {
	FormatVersion int               `json:"formatVersion" yaml:"formatVersion" jsonschema:"enum=1,enum=2"`
	Claim         string            `json:"claim" yaml:"claim"`
	Group         string            `json:"group,omitempty" yaml:"group,omitempty"`
	Tags          []string          `json:"tags,omitempty" yaml:"tags,omitempty,flow"`
	Kind          string            `json:"kind,omitempty" yaml:"kind,omitempty"`
	Links         []string          `json:"links,omitempty" yaml:"links,omitempty"`
	Installer     string            `json:"installer,omitempty" yaml:"installer,omitempty" jsonschema:"enum=cluster-admin,enum=namespace-admin"`
	Setup         string            `json:"setup,omitempty" yaml:"setup,omitempty"`
	KindOnly      string            `json:"kindOnly,omitempty" yaml:"kindOnly,omitempty"`
	JustStarted   bool              `json:"justStarted,omitempty" yaml:"justStarted,omitempty"`
	Races         map[string]string `json:"races,omitempty" yaml:"races,omitempty"`
	Documents     map[string]string `json:"documents,omitempty" yaml:"documents,omitempty"`
	Changes       []Change          `json:"changes,omitempty" yaml:"changes,omitempty"`
	Bug           *Bug              `json:"bug,omitempty" yaml:"bug,omitempty"`
	Assume        []Assumption      `json:"assume,omitempty" yaml:"assume,omitempty"`
	Steps         []StepSpec        `json:"steps" yaml:"steps"`
	// Expect maps an engine selector to step names to sentences.
	Expect map[string]map[string][]string `json:"expect,omitempty" yaml:"expect,omitempty"`
}

// NewestFormat implements textfile.Versioned.
func (Spec) NewestFormat() int { return 2 }

// Change is a pair of releases between which the behaviour changed.
type Change struct {
	Tool   string `json:"engine" yaml:"engine"`
	Before string `json:"before" yaml:"before"`
	After  string `json:"after" yaml:"after"`
	Link   string `json:"link,omitempty" yaml:"link,omitempty"`
	What   string `json:"what" yaml:"what"`
}

// Bug says what in a scenario is a tool's fault.
type Bug struct {
	Tool string `json:"engine" yaml:"engine"`
	// Shows maps one step's name to the sentence that holds for as long as the bug is there.
	Shows map[string]string `json:"shows,omitempty" yaml:"shows,omitempty"`
	// Function is the one at fault. It is "" if the fault is a gap in the docs.
	Function string `json:"function,omitempty" yaml:"function,omitempty"`
	// Expected is what the project's docs lead a user to expect, and Docs that page.
	Expected string `json:"expected" yaml:"expected"`
	Docs     string `json:"docs,omitempty" yaml:"docs,omitempty"`
	// Harm is from 1, for lost data or a skipped hook, to 4, for a nuisance.
	Harm int `json:"harm,omitempty" yaml:"harm,omitempty" jsonschema:"minimum=1,maximum=4"`
}

// StepSpec is one entry of `steps`.
type StepSpec struct {
	Op   trace.Op `json:"op" yaml:"op"`
	Name string   `json:"name,omitempty" yaml:"name,omitempty"`
	// OfRelease names a further release of the cell, in the same namespace. It is "" for the first.
	OfRelease     string     `json:"release,omitempty" yaml:"release,omitempty"`
	Chart         string     `json:"chart,omitempty" yaml:"chart,omitempty"`
	Values        string     `json:"values,omitempty" yaml:"values,omitempty"`
	Set           []string   `json:"set,omitempty" yaml:"set,omitempty"`
	DeleteFirst   []trace.ID `json:"deleteFirst,omitempty" yaml:"deleteFirst,omitempty"`
	InterruptWhen string     `json:"interruptWhen,omitempty" yaml:"interruptWhen,omitempty"`
	// Engine names the one that performs the step, as --engine would.
	Engine  string       `json:"engine,omitempty" yaml:"engine,omitempty"`
	Fault   *trace.Fault `json:"fault,omitempty" yaml:"fault,omitempty"`
	Options `yaml:",inline"`
	// By is the engine that performs the step, or zero for the cell's own. With no version it is any engine of that tool:
	// the cell's own if that is one, and else the oldest pinned line, so that a cell does not depend on which other columns run.
	By trace.Column `json:"-" yaml:"-"`
	// Attempts is how often the step is tried while it breaks. Zero means once.
	Attempts int `json:"attempts,omitempty" yaml:"attempts,omitempty" jsonschema:"minimum=1,maximum=5"`
}

// Label is the step's name in `expect`.
func (s StepSpec) Label() string { return cmp.Or(s.Name, string(s.Op)) }

// Selectors returns the keys of `expect` that apply to the engine, sorted.
func (s Spec) Selectors(column trace.Column) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Expect)), func(selector string) bool { return !claim.Selects(selector, column) })
}

// Sentences returns what must hold for the engine in the step.
func (s Spec) Sentences(column trace.Column, step string) []string {
	var sentences []string
	for _, selector := range s.Selectors(column) {
		sentences = append(sentences, s.Expect[selector][step]...)
	}
	return sentences
}

// Race returns why the engine gives more than one result, or "".
func (s Spec) Race(column trace.Column) string {
	for _, selector := range slices.Sorted(maps.Keys(s.Races)) {
		if claim.Selects(selector, column) {
			return s.Races[selector]
		}
	}
	return ""
}

// HasTag also counts the group and the kind.
func (s Spec) HasTag(tag string) bool {
	return slices.Contains(s.Tags, tag) || s.Group == tag || s.Kind == tag
}

// MisplacedAdopt says why the last of the steps cannot be an adopt there, or is "".
func MisplacedAdopt(steps []StepSpec) string {
	earlier, last := steps[:len(steps)-1], steps[len(steps)-1]
	isOther := func(step StepSpec) bool { return step.Op != trace.Install && step.Op != trace.Upgrade }
	if last.Op == trace.Adopt && (len(earlier) == 0 || slices.ContainsFunc(earlier, isOther)) {
		return "adopt must follow the install, or the install and upgrades, which Helm then does"
	}
	return ""
}
