// Package scenario loads and validates scenarios, so that a bad one is refused before any cluster starts.
package scenario

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/redact"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// FileName is the file that makes a folder a scenario.
const FileName = "scenario.yaml"

// Scenario is ready to run.
type Scenario struct {
	Name string
	// Folder is where it lives on disk, or "" inside the binary. Argument names it on a command line.
	Folder, Argument string
	Spec             spec.Spec
	Expected         *expected.File
	Steps            []Step
	Setup            []*unstructured.Unstructured
	Policy           spec.Policy
	// Release and Namespace count only if the policy has FixedNames.
	Release, Namespace string
	// Documents is all that any step's chart and the setup declare. With made-up names, they are those of StandIn.
	Documents []chart.Document
	// Columns, unless it is nil, holds the only columns to run it under.
	Columns []trace.Column
}

// Step is a StepSpec with its chart and values.
type Step struct {
	spec.StepSpec
	Chart      *chart.Chart
	Values     chart.Values
	SkipSchema bool
	Deployment spec.Deployment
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

// Request is the step as an engine is given it.
func (s Step) Request() engine.Request {
	request := engine.Request{Op: s.Op, Chart: s.Chart, Values: s.Values, SkipSchema: s.SkipSchema, Options: s.Options, Deployment: s.Deployment}
	if s.Op == trace.Adopt {
		// To an engine it is an upgrade of what it finds.
		request.Op = trace.Upgrade
	}
	return request
}

// StepsByHelm counts the steps before an adopt, which Helm does under every column.
func (s *Scenario) StepsByHelm() int {
	return max(0, slices.IndexFunc(s.Steps, func(step Step) bool { return step.Op == trace.Adopt }))
}

// RendersLike reports whether two steps have the same chart and values.
func (s Step) RendersLike(other Step) bool {
	return s.Chart == other.Chart && bytes.Equal(s.Values.YAML, other.Values.YAML) && s.Values.SkipCRDs == other.Values.SkipCRDs
}

// StandIn is the release and namespace that a scenario is validated with.
var StandIn = trace.ReleaseName(0)

// Load reads the scenario in fsys's dir. origin is that folder as the user knows it.
func Load(ctx context.Context, fsys fs.FS, dir, origin string, renderers chart.Renderers) (*Scenario, error) {
	s := &Scenario{Name: path.Base(origin), Argument: origin}
	file, err := textfile.Read(fsys, path.Join(dir, FileName), path.Join(origin, FileName), textfile.MaxBytes, &s.Spec)
	if err != nil {
		return nil, err
	}
	if err := validate(s.Spec, file); err != nil {
		return nil, err
	}
	if err := s.loadSteps(fsys, dir, origin, file); err != nil {
		return nil, err
	}
	if s.Spec.Setup != "" {
		text, err := fs.ReadFile(fsys, path.Join(dir, s.Spec.Setup))
		if err != nil {
			return nil, file.Errorf(textfile.At("setup"), "cannot read %s", s.Spec.Setup)
		}
		if err := s.AddSetup(text, path.Join(origin, s.Spec.Setup)); err != nil {
			return nil, err
		}
	}
	if err := s.Render(ctx, renderers); err != nil {
		return nil, err
	}
	if err := s.validateObjects(file); err != nil {
		return nil, err
	}
	assumptions := Assumptions{Entries: s.Spec.Assume, File: file, At: at("assume")}
	if err := cmp.Or(assumptions.Validate(), assumptions.CheckNames(s)); err != nil {
		return nil, err
	}
	s.Expected, err = expected.Read(fsys, path.Join(dir, expected.FileName), path.Join(origin, expected.FileName))
	return s, err
}

func (s *Scenario) loadSteps(fsys fs.FS, dir, origin string, file *textfile.File) error {
	var current Step
	var valuesFile []byte
	var settings []string
	for i, written := range s.Spec.Steps {
		var err error
		current.StepSpec = written
		if folder := written.Chart; folder != "" || i == 0 {
			if folder == "" {
				folder = "chart"
			}
			if current.Chart, err = chart.FromFS(fsys, path.Join(dir, folder), path.Join(origin, folder)); err != nil {
				return file.Errorf(textfile.At("steps", i, "chart"), "%s", err)
			}
		}
		if written.Values != "" {
			if valuesFile, err = fs.ReadFile(fsys, path.Join(dir, written.Values)); err != nil {
				return file.Errorf(textfile.At("steps", i, "values"), "cannot read %s", written.Values)
			}
		}
		if written.Set != nil {
			settings = written.Set
		}
		if written.Set != nil || written.Values != "" || i == 0 {
			if current.Values, err = chart.ParseValues(valuesFile, settings); err != nil {
				return file.Errorf(textfile.At("steps", i, "set"), "%s", err)
			}
		}
		s.Steps = append(s.Steps, current)
	}
	return nil
}

// AddSetup adds a file of objects that are applied before the first step.
func (s *Scenario) AddSetup(text []byte, name string) error {
	objects, err := kube.ReadSetup(text, name)
	if err != nil {
		return fault.Inputf("%s%s", redact.ParserError(err.Error()), textfile.Hint(text))
	}
	s.Setup = append(s.Setup, objects...)
	return nil
}

// Namer names objects as the scenario's sentences do.
func (s *Scenario) Namer() trace.Namer {
	if s.Policy.FixedNames {
		return trace.Namer{Namespace: s.Namespace}
	}
	return trace.Namer{Namespace: StandIn, Generated: StandIn}
}

// RenderedFor is the release of a first install.
func (s *Scenario) RenderedFor(kubernetes string) chart.Release {
	release := chart.Release{Name: StandIn, Namespace: StandIn, Kubernetes: kubernetes, Setup: s.Setup}
	if s.Policy.FixedNames {
		release.Name, release.Namespace = s.Release, s.Namespace
	}
	return release
}

// Newest is the step with the chart that is being checked: the first upgrade, or else the install.
func (s *Scenario) Newest() Step {
	return s.Steps[max(0, slices.IndexFunc(s.Steps, func(step Step) bool { return step.Op == trace.Upgrade }))]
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

// Render fills in Documents. Argo CD renders every step as a first install and Helm does not, so both are rendered.
func (s *Scenario) Render(ctx context.Context, renderers chart.Renderers) error {
	release := s.RenderedFor(renderers.Kubernetes)
	s.Documents = chart.Plain(s.Setup, release.Namespace)
	var render chart.Renderer
	position, revision := map[string]int{}, 0
	// A later chart's document takes an earlier one's place.
	add := func(documents []chart.Document) {
		for _, d := range documents {
			key := d.Namespace + "/" + d.String() + d.GenerateName + "/" + d.Hook()
			if _, known := position[key]; !known {
				position[key], s.Documents = len(s.Documents), append(s.Documents, d)
			}
			s.Documents[position[key]] = d
		}
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		step.OnlyOnInstall, step.OnlyOnUpgrade = nil, nil
		if i > 0 && step.RendersLike(s.Steps[i-1]) {
			step.Documents, step.SkipSchema = s.Steps[i-1].Documents, s.Steps[i-1].SkipSchema
			step.UnknownEvents = s.Steps[i-1].UnknownEvents
			step.Code, step.Names = s.Steps[i-1].Code, s.Steps[i-1].Names
		} else {
			rendering, err := renderers.Render(ctx, step.Chart, step.Values, release)
			if err != nil {
				return err
			}
			render = rendering.By
			step.Code = step.Chart.Code(step.Values)
			step.Names = step.Code.All()
			step.UnknownEvents = rendering.UnknownEvents
			step.Documents, step.SkipSchema = rendering.Documents, rendering.OutsideSchema
			add(step.Documents)
		}
		if revision++; step.Op == trace.Install {
			revision = 1
		}
		if upgrade := release; step.Request().Op == trace.Upgrade && step.Names.Reads("IsUpgrade", "IsInstall", "Revision") {
			upgrade.IsUpgrade, upgrade.Revision = true, revision
			rendering, err := render(ctx, step.Chart, step.Values, upgrade)
			if errors.As(err, new(*chart.RefusalError)) {
				// An upgrade may rightly refuse to render before an install, say for want of a password that it looks up.
				continue
			} else if err != nil {
				return step.Chart.RenderingStopped(err)
			}
			add(rendering.Documents)
			step.OnlyOnInstall = chart.Without(step.Documents, rendering.Documents)
			step.OnlyOnUpgrade = chart.Without(rendering.Documents, step.Documents)
		}
	}
	return nil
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
