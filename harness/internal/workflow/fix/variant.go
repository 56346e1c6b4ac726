package fix

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

// Form is one of the ways in which a user can take a fix.
type Form string

// Each is the name of its file.
const (
	Patch       Form = "chart.patch"
	Values      Form = "values.yaml"
	Application Form = "application.yaml"
)

// changes is all that has been done to the user's release.
type changes struct {
	chart    *chart.Chart
	settings []chart.Setting
	// application is what is added to the user's own.
	application spec.ApplicationSpec
}

// candidate is a remedy in one form, on top of earlier changes.
type candidate struct {
	changes
	form  Form
	title string
	// touched lists the objects that it edits. A new finding on one of them is its doing.
	touched []trace.Ref
	// cost is what the chart no longer does with it, where its remedy says so.
	cost string
	// needsLookup is true if it can help only under the tools that let a template see the cluster.
	needsLookup bool
}

// fixed is the step with the changes.
func (c changes) fixed(step scenario.Step) (_ scenario.Step, err error) {
	step = c.deployed(step)
	step.Chart = c.chart
	step.Values, err = step.Values.With(c.settings)
	return step, err
}

// deployed is the step with the changes to the Application alone.
func (c changes) deployed(step scenario.Step) scenario.Step {
	own := &step.Deployment.Application.Spec
	own.SyncPolicy.SyncOptions = slices.Concat(own.SyncPolicy.SyncOptions, c.application.SyncPolicy.SyncOptions)
	own.IgnoreDifferences = slices.Concat(own.IgnoreDifferences, c.application.IgnoreDifferences)
	return step
}

// variant is the user's check with other steps, rendered.
func (f *fixer) variant(ctx context.Context, steps ...scenario.Step) (*check.Subject, error) {
	subject := &check.Subject{Scenario: f.original.WithSteps(steps...), Request: f.original.Request, NoProbes: f.original.NoProbes}
	for _, ran := range f.baseline.run.Scenarios {
		if ran.Probe != nil {
			subject.Repeated = append(subject.Repeated, ran.Probe.Kind)
		}
	}
	if len(subject.Charts()) > 1 || !steps[0].RendersLike(subject.Newest()) {
		subject.Request.From = cmp.Or(subject.Request.From, subject.Request.Chart)
	}
	if err := subject.Render(ctx, f.renderers); err != nil {
		return nil, err
	}
	return subject, carryAssumptions(subject.Scenario)
}

// asAsked is the user's own steps, with the changes wherever the chart that is being checked is used.
func (f *fixer) asAsked(ctx context.Context, c changes) (*check.Subject, error) {
	steps := slices.Clone(f.original.Steps)
	for i, step := range steps {
		if !step.RendersLike(f.original.Newest()) {
			// The older release may need the Application's settings to be installed at all.
			steps[i] = c.deployed(step)
			continue
		}
		var err error
		if steps[i], err = c.fixed(step); err != nil {
			return nil, err
		}
	}
	return f.variant(ctx, steps...)
}

// carryAssumptions lets each follow an object to its new name. A fix may not get rid of an assumption by dropping one of the objects that it ties together.
func carryAssumptions(s *scenario.Scenario) error {
	documents := s.Newest().Documents
	follow := func(id trace.ID) trace.ID {
		renamed := id
		for _, d := range documents {
			own := s.Namer().Object(d.Object)
			if own == id {
				return id
			} else if id != "" && strings.HasPrefix(string(own), string(id)+"-") {
				renamed = own
			}
		}
		return renamed
	}
	var carried []spec.Assumption
	for _, entry := range s.Spec.Assume {
		entry.Object, entry.ReadyAfter = follow(entry.Object), follow(entry.ReadyAfter)
		entry.DeletedBy, entry.WrittenBy = follow(entry.DeletedBy), follow(entry.WrittenBy)
		if s.Knows(entry) {
			carried = append(carried, entry)
		} else if entry.ReadyAfter != "" || entry.DeletedBy != "" || entry.WrittenBy != "" {
			return fault.Inputf("it removes an object of the assumption %s", entry.Entry())
		}
	}
	s.Spec.Assume = carried
	return nil
}
