package check

import (
	"context"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/lint"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Subject is a user's chart, loaded and rendered.
type Subject struct {
	*scenario.Scenario
	Request results.Request
	// NoProbes keeps a check to the steps that were asked for.
	NoProbes bool
	// Repeated lists the kinds of probe that run even with no reason, since an earlier check is to be compared with this one.
	Repeated []results.ProbeKind
	// release is set for one of a repository. inputs then lists the files and folders that it is made from, at either revision.
	release *gitops.Release
	inputs  []string
}

// Render renders the steps' charts, and works out what the findings need to know of them.
func (s *Subject) Render(ctx context.Context, renderers chart.Renderers) error {
	if err := s.Scenario.Render(ctx, renderers); err != nil {
		return err
	}
	s.Request.Wanted = s.Wanted()
	for _, step := range s.Steps {
		for _, d := range step.Documents {
			if strings.HasPrefix(d.Namespace, trace.ControlPrefix) {
				return fault.Inputf("%s: %s is in the namespace %s, which is hookdiff's own", d.Template, d.Ref, d.Namespace)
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
	s.Request.Lint = lint.Lint(documents)
	return nil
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

// Lint is the check that the annotations alone give.
func (s *Subject) Lint() *results.Repository {
	check := &results.Check{Request: s.Request, Findings: finding.Conclude(s.Request.Lint, s.Request.Accepted)}
	check.Hookdiff = trial.Version()
	return results.OfChart(check)
}

// droppedStores lists what holds data in the first step's chart, and is no longer in the newest.
func (s *Subject) droppedStores() (refs []trace.Ref) {
	for _, d := range chart.Without(s.Steps[0].Documents, s.Newest().Documents) {
		if trace.HoldsData(d.Kind) && d.Kind != "Secret" {
			refs = append(refs, d.Ref)
		}
	}
	return refs
}
