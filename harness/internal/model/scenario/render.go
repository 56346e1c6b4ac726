package scenario

import (
	"context"
	"errors"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Render fills in Documents. Argo CD renders every step as a first install and Helm does not, so both are rendered.
func (s *Scenario) Render(ctx context.Context, renderers chart.Renderers) error {
	s.Documents = chart.Plain(s.Setup, s.Home().Namespace)
	var render chart.Renderer
	position, revisions := map[string]int{}, map[Release]int{}
	// A later chart's document takes an earlier one's place.
	add := func(documents []chart.Document) {
		for _, d := range documents {
			key := d.Group + "/" + d.Namespace + "/" + d.String() + d.GenerateName + "/" + d.Hook()
			if _, known := position[key]; !known {
				position[key], s.Documents = len(s.Documents), append(s.Documents, d)
			}
			s.Documents[position[key]] = d
		}
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		release := s.RenderedFor(*step, renderers.Kubernetes)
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
		if revisions[step.Release]++; step.Op == trace.Install {
			revisions[step.Release] = 1
		}
		if upgrade := release; step.Op.ToEngine() == trace.Upgrade && step.Names.Reads("IsUpgrade", "IsInstall", "Revision") {
			upgrade.IsUpgrade, upgrade.Revision = true, revisions[step.Release]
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
	rendered, beside := chart.ByRef(s.Documents), map[trace.Ref]bool{}
	for _, step := range slices.Backward(s.Steps) {
		for _, d := range chart.Plain(step.Beside, step.Release.Namespace) {
			if rendered[d.Ref].Content == nil && !beside[d.Ref] {
				beside[d.Ref] = true
				s.Documents = append(s.Documents, d)
			}
		}
	}
	s.sharedKinds = sharedKinds(s.Documents)
	return nil
}

// sharedKinds lists the kinds that the documents have in more than one API group.
func sharedKinds(documents []chart.Document) (kinds []string) {
	groups := map[string]string{}
	for _, d := range documents {
		if group, isKnown := groups[d.Kind]; isKnown && group != d.Group && !slices.Contains(kinds, d.Kind) {
			kinds = append(kinds, d.Kind)
		}
		groups[d.Kind] = d.Group
	}
	return kinds
}
