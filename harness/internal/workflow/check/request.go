package check

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"helm.sh/helm/v3/pkg/chartutil"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// ChartRequest is a user's chart, as `check` and `lint` are given it.
type ChartRequest struct {
	Chart, From, FromVersion string
	// FromEngine performs the first step, or is zero.
	FromEngine         trace.Column
	Source             charts.Source
	Values             charts.ValueFlags
	Release, Namespace string
	Installer          string
	Steps              []string
	SetupFiles         []string
	AcceptFile         string
	AssumeFile         string
	// Probes is all or none. It may be "" for all.
	Probes string
	FailOn string
	// Category names the check's alerts in code scanning.
	Category string
	// Configured is what hookdiff.yaml adds to the setup, the assumptions and the acceptances.
	Configured config.Release
}

func (q ChartRequest) upgrades() bool {
	return slices.ContainsFunc(q.Steps, func(op string) bool { return strings.TrimSpace(op) == string(trace.Upgrade) })
}

func (q ChartRequest) adoptsAtOnce() bool {
	return len(q.Steps) > 1 && strings.TrimSpace(q.Steps[1]) == string(trace.Adopt)
}

func (q ChartRequest) validate() error {
	_, stepsErr := spec.StepsOf(q.Steps)
	switch {
	case results.Severity(q.FailOn).Rank() < 0:
		return fault.Inputf("--fail-on is error, warning, info or never, not %q", q.FailOn)
	case !slices.Contains([]string{"", "all", "none"}, q.Probes):
		return fault.Inputf("--probes is all or none, not %q", q.Probes)
	case chartutil.ValidateReleaseName(q.Release) != nil:
		return fault.Inputf("--release %q: %w", q.Release, chartutil.ValidateReleaseName(q.Release))
	case validation.IsDNS1123Label(q.Namespace) != nil || strings.HasPrefix(q.Namespace, trace.ControlPrefix):
		return fault.Inputf("--namespace %q: write at most 63 lower-case letters, digits and dashes, not starting with %s", q.Namespace, trace.ControlPrefix)
	case q.Installer != spec.ClusterAdmin && q.Installer != spec.NamespaceAdmin:
		return fault.Inputf("--installer is %s or %s, not %q", spec.ClusterAdmin, spec.NamespaceAdmin, q.Installer)
	case stepsErr != nil:
		return fault.Inputf("--steps: %w", stepsErr)
	case q.FromEngine.Tool != "" && (len(q.Steps) < 2 || strings.TrimSpace(q.Steps[1]) != string(trace.Upgrade)):
		return fault.Inputf("--from-engine needs --steps that begin with install,upgrade: that upgrade is the change of tool")
	case q.From != "" && !q.upgrades():
		return fault.Inputf("--from needs an upgrade among --steps, or the new chart is never used")
	}
	return nil
}

// Load gets, renders and lints the chart. All that can be wrong with the input shows here, before any cluster starts.
func (q ChartRequest) Load(ctx context.Context, renderers chart.Renderers, progress func(string)) (*Subject, error) {
	if q.FromVersion != "" {
		q.From = cmp.Or(q.From, q.Chart)
	}
	if err := q.validate(); err != nil {
		return nil, err
	}
	values, err := charts.MergeValues(q.Values)
	if err != nil {
		return nil, fault.Input(err)
	}
	if kind := values.Manifest(); kind != "" {
		command := shellescape.QuoteCommand([]string{"hookdiff", "check", q.manifestFile()})
		return nil, fault.Inputf("%s is no values file but a manifest of the kind %s. To check what it deploys, run: %s", q.manifestFile(), kind, command)
	}
	old, current, err := q.locate(ctx, progress)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		// Helm's messages may quote the user's values.
		var secrets redact.Set
		secrets.Show(q.Chart + " " + q.From)
		for _, text := range append(values.Texts, q.Source.Password) {
			secrets.Hide(text)
		}
		return nil, fault.Inputf("%s", secrets.Text(err.Error()))
	}
	return q.subject(ctx, current.Name(), scenario.Step{Chart: old, Values: values}, scenario.Step{Chart: current, Values: values}, renderers)
}

// manifestFile is the values file that holds a manifest.
func (q ChartRequest) manifestFile() string {
	for _, file := range q.Values.ValueFiles {
		if values, _ := charts.MergeValues(charts.ValueFlags{ValueFiles: []string{file}}); values.Manifest() != "" {
			return redact.URL(file)
		}
	}
	return "FILE"
}

func (q ChartRequest) locate(ctx context.Context, progress func(string)) (old, current *chart.Chart, err error) {
	if current, err = charts.Locate(ctx, q.Chart, q.Source, progress); err != nil || q.From == "" {
		return current, current, err
	}
	source := q.Source
	source.Version = q.FromVersion
	if isLocal(q.From) {
		source.Repo = ""
	}
	old, err = charts.Locate(ctx, q.From, source, progress)
	return old, current, err
}

// subject takes what the steps before the first upgrade deploy, and what the rest do. With no upgrade, only the install deploys the old.
func (q ChartRequest) subject(ctx context.Context, name string, old, current scenario.Step, renderers chart.Renderers) (*Subject, error) {
	s := &scenario.Scenario{Name: name, Origin: scenario.Users, Spec: spec.Spec{Installer: q.Installer}}
	s.Spec.FormatVersion = s.Spec.NewestFormat()
	// The request has been validated.
	s.Spec.Steps, _ = spec.StepsOf(q.Steps)
	if q.FromEngine.Tool != "" {
		s.Spec.Steps[0].Engine = q.FromEngine.String()
		spec.NameEngines(s.Spec.Steps)
	}
	first := max(1, slices.IndexFunc(s.Spec.Steps, func(step spec.StepSpec) bool { return step.Op == trace.Upgrade }))
	for i, written := range s.Spec.Steps {
		step := old
		if i >= first {
			step = current
		}
		if i != 0 && i != first {
			step.Companions = nil
		}
		step.StepSpec = written
		step.Release = cmp.Or(step.Release, scenario.Release{Name: q.Release, Namespace: q.Namespace})
		s.Steps = append(s.Steps, step)
	}
	subject := &Subject{Scenario: s, NoProbes: q.Probes == "none", Request: q.check(old, current)}
	if err := q.addFiles(subject); err != nil {
		return nil, err
	}
	if err := subject.Render(ctx, renderers); err != nil {
		return nil, err
	}
	return subject, q.addAssumptions(s)
}

func (q ChartRequest) check(old, current scenario.Step) results.Request {
	check := results.Request{
		Chart:       current.Chart.Origin,
		Repo:        redact.URL(q.Source.Repo),
		Version:     q.Source.Version,
		FromVersion: q.FromVersion,
		SetupFiles:  slices.Concat(q.Configured.Setup, q.SetupFiles),
		FailOn:      results.Severity(q.FailOn),
		HasSettings: q.hasSettings(),
		Category:    q.Category,
		Accepted:    q.Configured.Accept,
	}
	for _, file := range q.Values.ValueFiles {
		check.ValueFiles = append(check.ValueFiles, redact.URL(file))
	}
	if !old.RendersLike(current) {
		check.From = old.Chart.Origin
	}
	return check
}

func (q ChartRequest) addFiles(subject *Subject) error {
	for _, file := range subject.Request.SetupFiles {
		text, err := os.ReadFile(file)
		if err == nil {
			err = catalogue.AddSetup(subject.Scenario, text, file)
		}
		if err != nil {
			return fault.Input(err)
		}
	}
	if q.AcceptFile == "" {
		return nil
	}
	accepted, err := config.ReadAccepted(q.AcceptFile)
	subject.Request.Accepted = slices.Concat(subject.Request.Accepted, accepted)
	return err
}

// addAssumptions takes, of those for all releases, the ones that fit the chart.
func (q ChartRequest) addAssumptions(s *scenario.Scenario) error {
	lists := q.Configured.Own
	if q.AssumeFile != "" {
		own, err := catalogue.ReadAssumptions(q.AssumeFile)
		if err != nil {
			return err
		}
		lists = append(slices.Clip(lists), own)
	}
	s.Spec.Assume = slices.DeleteFunc(slices.Clone(q.Configured.Assume), func(entry spec.Assumption) bool { return !s.Knows(entry) })
	for _, list := range lists {
		if err := list.CheckNames(s); err != nil {
			return err
		}
		s.Spec.Assume = append(s.Spec.Assume, list.Entries...)
	}
	return nil
}

// Repeat is the request that made a saved check. q brings what is never saved: --set and credentials.
func (q ChartRequest) Repeat(repository *results.Repository) (ChartRequest, error) {
	check, saved := repository.Request, repository.Whole()
	if !repository.IsOneChart() {
		return q, fault.Inputf("evidence needs the check of one chart, since its script installs a chart with values: check that chart by itself")
	}
	if len(saved.Cells) == 0 || len(saved.Scenarios) == 0 {
		return q, fault.Inputf("the saved run has no cells")
	}
	if check.HasSettings && !q.hasSettings() {
		return q, fault.Inputf("the check had --set values, which are never saved: give them again")
	}
	if len(q.Values.ValueFiles) == 0 {
		q.Values.ValueFiles = check.ValueFiles
	}
	q.Chart, q.From, q.FromVersion, q.Source.Repo, q.Source.Version = check.Chart, check.From, check.FromVersion, check.Repo, check.Version
	q.Release, q.Namespace, q.Installer = saved.Cells[0].Release, saved.Cells[0].Namespace, saved.Scenarios[0].Spec.Installer
	q.FromEngine = trace.ParseColumn(saved.Scenarios[0].Spec.Steps[0].Engine)
	q.SetupFiles, q.FailOn = check.SetupFiles, string(results.Error)
	q.Configured.Assume, q.Probes = saved.Scenarios[0].Spec.Assume, "none"
	for _, step := range saved.Cells[0].Steps {
		q.Steps = append(q.Steps, string(step.Op))
	}
	return q, nil
}

func (q ChartRequest) hasSettings() bool {
	v := q.Values
	return len(slices.Concat(v.Values, v.StringValues, v.FileValues, v.JSONValues, v.LiteralValues)) > 0
}

func isLocal(reference string) bool {
	_, err := os.Stat(reference)
	return err == nil
}
