package suite

import (
	"context"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Subject is a user's chart, loaded and rendered.
type Subject struct {
	*scenario.Scenario
	Check results.Check
	// NoProbes keeps a check to the steps that were asked for.
	NoProbes bool
	// Repeated lists the kinds of probe that run even with no reason, since an earlier check is to be compared with this one.
	Repeated []results.ProbeKind
}

// Render renders the steps' charts, and works out what the findings need to know of them.
func (s *Subject) Render(ctx context.Context, renderers chart.Renderers) error {
	if err := s.Scenario.Render(ctx, renderers); err != nil {
		return err
	}
	s.Check.Wanted = map[string][]trace.ID{}
	for _, step := range s.Steps {
		for _, d := range step.Documents {
			if strings.HasPrefix(d.Namespace, cluster.ControlPrefix) {
				return fault.Inputf("%s: %s is in the namespace %s, which is hookdiff's own", d.Template, d.Ref, d.Namespace)
			}
			// A hook that deletes itself is not wanted afterwards.
			if d.Hook() == "" || (!d.Has(trace.HelmPolicy, trace.HookSucceeded) && !d.Has(trace.ArgoPolicy, "HookSucceeded")) {
				s.Check.Wanted[step.Label()] = append(s.Check.Wanted[step.Label()], s.Namer().Object(d.Object))
			}
		}
	}
	newest := s.Newest()
	documents := slices.Concat(newest.Documents, newest.OnlyOnUpgrade)
	for _, events := range newest.UnknownEvents {
		// Helm does not say which object it dropped, so the chart stands in for it.
		standIn := trace.Object{Ref: trace.Ref{Kind: "Chart", Name: s.Name}, Annotations: map[string]string{trace.HelmHook: events}}
		documents = append(documents, chart.Document{Object: standIn})
	}
	s.Check.Lint = chart.Lint(documents)
	return nil
}

// Run takes the chart and its probes through the engines, on new clusters, and leaves the judging to the caller.
func (s *Subject) Run(ctx context.Context, options run.Options) (*results.Run, error) {
	trials := Trials{Options: options}
	r, err := trials.Check(ctx, s)
	return trials.Conclude(ctx, r, err)
}

func (s *Subject) checkWith(options run.Options) *results.Check {
	check := s.Check
	check.FailJobs = options.FailJobs
	return &check
}

// CheckFailJobs refuses a name that would fail nothing.
func (s *Subject) CheckFailJobs(names []string) error {
	var jobs []string
	for _, d := range s.Documents {
		if trace.RunsOnce(d.Kind) {
			jobs = append(jobs, d.Name)
		}
	}
	for _, name := range names {
		if !slices.Contains(jobs, name) {
			return fault.Inputf("--fail-job %s: the chart has no such Job or Pod; it has %v", name, jobs)
		}
	}
	return nil
}

// Current is what the newest chart renders for an install, as it has been studied.
func (s *Subject) Current() []chart.Document {
	studied := chart.ByRef(s.Documents)
	current := slices.Clone(s.Newest().Documents)
	for i, d := range current {
		current[i].Study = studied[d.Ref].Study
	}
	return current
}
