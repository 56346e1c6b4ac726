package catalogue

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"path"
	"strings"

	"sigs.k8s.io/yaml"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// FileName is the file that makes a folder a scenario.
const FileName = "scenario.yaml"

// Load reads the scenario in fsys's dir. origin is that folder as the user knows it.
func Load(ctx context.Context, fsys fs.FS, dir, origin string, renderers chart.Renderers) (*scenario.Scenario, error) {
	s := &scenario.Scenario{Name: path.Base(origin), Argument: origin}
	file, err := textfile.Read(fsys, path.Join(dir, FileName), path.Join(origin, FileName), textfile.MaxBytes, &s.Spec)
	if err != nil {
		return nil, err
	}
	if err := validate(s.Spec, file); err != nil {
		return nil, err
	}
	if err := loadSteps(s, fsys, dir, origin, file); err != nil {
		return nil, err
	}
	if s.Spec.Setup != "" {
		text, err := fs.ReadFile(fsys, path.Join(dir, s.Spec.Setup))
		if err != nil {
			return nil, file.Errorf(textfile.At("setup"), "cannot read %s", s.Spec.Setup)
		}
		if err := AddSetup(s, text, path.Join(origin, s.Spec.Setup)); err != nil {
			return nil, err
		}
	}
	if err := s.Render(ctx, renderers); err != nil {
		return nil, err
	}
	if err := validateObjects(s, file); err != nil {
		return nil, err
	}
	assumptions := Assumptions{Entries: s.Spec.Assume, File: file, At: at("assume")}
	if err := cmp.Or(assumptions.Validate(), assumptions.CheckNames(s)); err != nil {
		return nil, err
	}
	// Messages about the file name its own keys, so this comes after the checks.
	s.Spec = s.Spec.Migrated()
	s.Expected, err = expected.Read(fsys, path.Join(dir, expected.FileName), path.Join(origin, expected.FileName))
	return s, err
}

func loadSteps(s *scenario.Scenario, fsys fs.FS, dir, origin string, file *textfile.File) error {
	spec.NameEngines(s.Spec.Steps)
	current := scenario.Step{Release: scenario.Release{Name: scenario.StandIn, Namespace: scenario.StandIn}}
	var valuesFile []byte
	var settings []string
	for i, written := range s.Spec.Steps {
		var err error
		current.StepSpec = written
		current.Release.Name = strings.TrimSuffix(scenario.StandIn+"-"+written.OfRelease, "-")
		if validation.IsDNS1123Label(current.Release.Name) != nil || len(written.OfRelease) > 30 || (i == 0 && written.OfRelease != "") {
			return file.Errorf(textfile.At("steps", i, "release"), "`release` is at most 30 lower-case letters, digits and dashes, and the first step has none")
		}
		if folder := written.Chart; folder != "" || i == 0 {
			if folder == "" {
				folder = "chart"
			}
			if current.Chart, err = charts.FromFS(fsys, path.Join(dir, folder), path.Join(origin, folder)); err != nil {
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
		if err := readSpecs(&current); err != nil {
			return file.Errorf(textfile.At("steps", i), "`spec` is not the YAML of a manifest's spec: %s", err)
		}
		current.Revised = chart.Values{}
		if written.Fault != nil && written.Fault.Kind == trace.Revise {
			if current.Revised, err = chart.ParseValues(valuesFile, written.Fault.Set); err != nil {
				return file.Errorf(textfile.At("steps", i, "fault", "set"), "%s", err)
			}
		}
		s.Steps = append(s.Steps, current)
	}
	return nil
}

// readSpecs hands the step's fields to the engines in the way that a user's own manifest is.
func readSpecs(step *scenario.Step) (err error) {
	if text := []byte(step.ArgoCD.Spec); len(text) > 0 {
		var application spec.Application
		if application.Written, err = objectAsJSON(text); err != nil {
			return err
		}
		if err := json.Unmarshal(application.Written, &application.Spec); err != nil {
			return err
		}
		step.Deployment.Application = application
	}
	if text := []byte(step.Flux.Spec); len(text) > 0 {
		step.Deployment.HelmRelease.Spec, err = objectAsJSON(text)
	}
	return err
}

func objectAsJSON(text []byte) ([]byte, error) {
	var fields map[string]json.RawMessage
	if err := yaml.UnmarshalStrict(text, &fields); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// AddSetup adds a file of objects that are applied before the first step.
func AddSetup(s *scenario.Scenario, text []byte, name string) error {
	objects, err := readSetup(text, name)
	if err != nil {
		return fault.Inputf("%s%s", redact.ParserError(err.Error()), textfile.Hint(text))
	}
	s.Setup = append(s.Setup, objects...)
	return nil
}
