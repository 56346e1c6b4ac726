package check

import (
	"context"
	"errors"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// plan works out what the merge would do to one release.
type plan struct {
	*Repository
	request   ChartRequest
	renderers chart.Renderers
	now       *side
	// isDeployed is true if the release's own tool is among the engines.
	isDeployed bool
}

func (p plan) subject(ctx context.Context) (*Subject, error) {
	if p.now.isEarlier {
		return p.removal(ctx)
	}
	old := p.earlier(p.now.Release)
	if old != nil && p.request.upgrades() {
		subject, err := p.upgrade(ctx, old)
		if err == nil {
			return subject, nil
		}
		p.now.Notes = append(p.now.Notes, p.withoutUpgrade(err.Error()))
	}
	if err := p.surround(ctx, p.now, nil); err != nil {
		return nil, err
	}
	first := p.now.step
	if p.isDeployed && !p.request.adoptsAtOnce() {
		first = p.withCompanions(ctx, nil, p.now).installed
	}
	if p.Release != "" && p.now.Tool != "" {
		// --release is the name under which Helm had it before the adopt.
		first.Release.Name = p.Release
	}
	subject, err := p.request.subject(ctx, p.now.Name, first, p.now.step, p.renderers)
	if err != nil {
		return nil, err
	}
	if p.since != nil && p.since.Earlier[p.now.Release] == nil {
		subject.Request.Change = results.Added
	}
	return finish(subject, p.now), nil
}

// upgrade installs the release as it was at the merge base.
func (p plan) upgrade(ctx context.Context, old *gitops.Release) (*Subject, error) {
	then, err := load(ctx, old, true)
	if err != nil {
		return nil, err
	}
	change := results.Changed
	if then.step.Release != p.now.step.Release {
		if change = results.Renamed; !p.isDeployed {
			return nil, errors.New("its name or namespace has changed, which only its own tool can follow")
		}
	}
	if then.Chart.SameFiles(p.now.Chart) {
		// Steps are told to have one chart by its address.
		then.step.Chart = p.now.Chart
		if then.Remote != p.now.Remote {
			p.now.Notes = append(p.now.Notes, "its chart's version or address has changed, but the same files stand for both")
		}
	}
	if err := p.surround(ctx, then, nil); err != nil {
		return nil, err
	}
	if err := p.surround(ctx, p.now, then); err != nil {
		return nil, err
	}
	steps := pairOfSteps{then.step, p.now.step}
	if p.isDeployed {
		steps = p.withCompanions(ctx, then, p.now)
	}
	subject, err := p.request.subject(ctx, p.now.Name, steps.installed, steps.merged, p.renderers)
	if err != nil {
		return nil, err
	}
	subject.Request.Change = change
	for _, item := range p.now.supplied {
		if item.maker != nil {
			subject.Request.Doubtful = append(subject.Request.Doubtful, results.Supposed{Ref: item.ref, Maker: *item.maker})
		}
	}
	return finish(subject, then, p.now), nil
}

// removal installs the release as it was, and has its tool delete it.
func (p plan) removal(ctx context.Context) (*Subject, error) {
	if err := p.surround(ctx, p.now, nil); err != nil {
		return nil, &gitops.NotCheckedError{Reason: "the change removes it, and as it was it does not render: " + err.Error()}
	}
	after := p.now.step
	after.Beside = objectsOf(survivors(p.now.supplied))
	p.request.Steps, p.request.Probes = []string{string(trace.Install), string(trace.Uninstall)}, "none"
	subject, err := p.request.subject(ctx, p.now.Name, p.now.step, after, p.renderers)
	if err != nil {
		return nil, err
	}
	subject.Request.Change = results.Removed
	return finish(subject, p.now), nil
}

func finish(subject *Subject, sides ...*side) *Subject {
	for _, s := range sides {
		subject.Assumed = append(subject.Assumed, s.Assumed...)
		subject.inputs = slices.Concat(subject.inputs, s.Release.Inputs(), s.Loaded.Inputs)
		for _, item := range s.supplied {
			subject.inputs = append(subject.inputs, item.file)
			if item.assumed != "" {
				subject.Assumed = append(subject.Assumed, item.assumed)
			}
		}
	}
	slices.Sort(subject.Assumed)
	subject.Assumed = slices.Compact(subject.Assumed)
	return subject
}
