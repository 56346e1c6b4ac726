// Package scenario is a spec that is ready to run: steps with their charts, values, releases and engines.
package scenario

import (
	"bytes"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Scenario is ready to run.
type Scenario struct {
	Name string
	// Folder is where it lives on disk, or "" inside the binary. Argument names it on a command line.
	Folder, Argument string
	Spec             spec.Spec
	Expected         *expected.File
	Steps            []Step
	Setup            []*unstructured.Unstructured
	Origin           Origin
	// HasNeighbours lets a user's release run beside others that have no name or namespace in common with it.
	HasNeighbours bool
	// Proxied sends the engines' requests through the proxy although no step has a fault.
	Proxied bool
	// MayMissFault makes a step whose fault does not fire a result like any other. Between two builds, that is itself a difference.
	MayMissFault bool
	// Documents is all that any step's chart and the setup declare. With made-up names, they are those of StandIn.
	Documents []chart.Document
	// Assumed has a sentence for each thing that stands for one which only the user's cluster has.
	Assumed []string
	// Columns, unless it is nil, holds the only columns to run it under.
	Columns []trace.Column
	// OnlyTool, unless it is "", is the only tool to run it under.
	OnlyTool string

	sharedKinds []string
}

// Origin is whose a scenario is, which decides how it is run and what is kept of it.
type Origin int

const (
	// Written is for a scenario of a catalogue. Its cells share a cluster, each under made-up names, and every step runs.
	Written Origin = iota
	// Users is for a user's release. It keeps its names, so each column has a cluster of its own. Its values are hidden,
	// the simulated node takes its Pods' work for granted, and no step follows one that broke.
	Users
)

// IsUsers is true for a user's release.
func (s *Scenario) IsUsers() bool { return s.Origin == Users }

// Release names an installation of a chart. In a written scenario both names hold StandIn.
type Release struct{ Name, Namespace string }

// In is the release in the cell that has that name in the place of StandIn.
func (r Release) In(madeUp string) Release {
	return Release{Name: strings.ReplaceAll(r.Name, StandIn, madeUp), Namespace: strings.ReplaceAll(r.Namespace, StandIn, madeUp)}
}

// Home is the release of the first step, after which a cell is named.
func (s *Scenario) Home() Release { return s.Steps[0].Release }

// Step is a StepSpec with its chart and values.
type Step struct {
	spec.StepSpec
	Release Release
	Chart   *chart.Chart
	Values  chart.Values
	// Revised are the values of the revision that a user deploys during the step.
	Revised    chart.Values
	SkipSchema bool
	Deployment spec.Deployment
	// Beside is what others have put into the cluster by the time of the step. What the step before had, and this one lacks, is pruned with it.
	Beside []*unstructured.Unstructured
	// Companions are the other releases that the same change deploys, and that have an object in common with this one.
	Companions []Companion
	// Documents is what the chart renders as a first install, and OnlyOnUpgrade what an upgrade by Helm adds.
	Documents, OnlyOnUpgrade []chart.Document
	// OnlyOnInstall is what such an upgrade leaves out.
	OnlyOnInstall []chart.Document
	// Code is the parsed chart, and Names what it can reach.
	Code  *chart.Code
	Names chart.Names
	// UnknownEvents is that of chart.Rendering.
	UnknownEvents []string
}

// Companion is another release's step. Only what it does to the objects of the scenario's own release is recorded.
type Companion struct {
	Step
	// IsFirst is true if it comes before the step that it goes with.
	IsFirst bool
}

// WithCompanions returns the steps, and then their companions.
func (s *Scenario) WithCompanions() []Step {
	steps := slices.Clone(s.Steps)
	for _, step := range s.Steps {
		for _, companion := range step.Companions {
			steps = append(steps, companion.Step)
		}
	}
	return steps
}

// AllDocuments is Documents with those of the companions.
func (s *Scenario) AllDocuments() []chart.Document {
	documents := slices.Clip(s.Documents)
	for _, companion := range s.WithCompanions()[len(s.Steps):] {
		documents = append(documents, companion.Documents...)
	}
	return documents
}

// Finds is what the cluster holds already when the step begins.
func (s *Scenario) Finds(step Step) []*unstructured.Unstructured {
	return slices.Concat(s.Setup, step.Beside)
}

// NamesEngines is true if any step is for another engine than the cell's own.
func (s *Scenario) NamesEngines() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.By.Tool != "" })
}

// HasFault reports whether any step has a fault of one of those kinds.
func (s *Scenario) HasFault(kinds ...trace.FaultKind) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Fault != nil && slices.Contains(kinds, step.Fault.Kind) })
}

// RendersLike reports whether two steps have the same release, chart and values.
func (s Step) RendersLike(other Step) bool {
	sameValues := bytes.Equal(s.Values.YAML, other.Values.YAML) && s.Values.SkipCRDs == other.Values.SkipCRDs
	return s.Release == other.Release && s.Chart == other.Chart && sameValues
}

// StandIn is the release and namespace that a scenario is validated with.
var StandIn = trace.ReleaseName(0)

// Namer names objects as the scenario's sentences do.
func (s *Scenario) Namer() trace.Namer {
	namer := trace.Namer{Namespace: s.Home().Namespace, SharedKinds: s.sharedKinds}
	if !s.IsUsers() {
		namer.Generated = StandIn
	}
	return namer
}

// RenderedFor is a first install of the step's release.
func (s *Scenario) RenderedFor(step Step, kubernetes string) chart.Release {
	return chart.Release{Name: step.Release.Name, Namespace: step.Release.Namespace, Kubernetes: kubernetes, Setup: s.Finds(step)}
}

// Newest is the step with the chart that is being checked: the first upgrade, an adopt under another name, or else the install.
func (s *Scenario) Newest() Step {
	isNew := func(step Step) bool {
		return step.Op == trace.Upgrade || (step.Op == trace.Adopt && step.Release != s.Home())
	}
	return s.Steps[max(0, slices.IndexFunc(s.Steps, isNew))]
}

// WithSteps is a copy with other steps, which is yet to be rendered.
func (s *Scenario) WithSteps(steps ...Step) *Scenario {
	other := *s
	other.Steps = steps
	other.Spec.Steps = nil
	for _, step := range steps {
		other.Spec.Steps = append(other.Spec.Steps, step.StepSpec)
	}
	return &other
}

// As is a step with the same chart and values, and another operation.
func (s Step) As(op trace.Op) Step {
	s.StepSpec = spec.StepSpec{Op: op}
	return s
}

// Objects is what Documents say of themselves.
func (s *Scenario) Objects() []trace.Object {
	var objects []trace.Object
	for _, d := range s.Documents {
		objects = append(objects, d.Object)
	}
	return objects
}

// Charts returns each chart once.
func (s *Scenario) Charts() []*chart.Chart {
	var charts []*chart.Chart
	for _, step := range s.Steps {
		if !slices.Contains(charts, step.Chart) {
			charts = append(charts, step.Chart)
		}
	}
	return charts
}

// LooksUp reports whether any step's chart can call `lookup`.
func (s *Scenario) LooksUp() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Names.Calls("lookup") })
}

// ReadsAPIVersions reports whether any step's chart can ask which kinds the cluster serves.
func (s *Scenario) ReadsAPIVersions() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Names.Reads("APIVersions") })
}

// Wanted maps each step to the objects that its chart means to be there afterwards.
func (s *Scenario) Wanted() map[string][]trace.ID {
	wanted := map[string][]trace.ID{}
	for _, step := range s.Steps {
		for _, d := range step.Documents {
			// A hook that deletes itself is not wanted afterwards.
			if d.Hook() == "" || (!d.Has(trace.HelmPolicy, trace.HookSucceeded) && !d.Has(trace.ArgoPolicy, "HookSucceeded")) {
				wanted[step.Label()] = append(wanted[step.Label()], s.Namer().Object(d.Object))
			}
		}
	}
	return wanted
}
