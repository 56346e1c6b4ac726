package run

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file is the cell's side of its crew.

// findEngines gives each step the engine that it names, and notes in the trace what is not the cell's own.
func (c *cellRun) findEngines() error {
	for i, step := range c.scenario.Steps {
		e := c.engine
		if step.IsByOther(c.cell.Column) {
			var err error
			if e, err = c.session.otherEngine(step.By); err != nil {
				return err
			}
		}
		if e.Column() != c.cell.Column {
			c.cell.Steps[i].By = new(e.Column())
		}
		if step.Release != c.scenario.Home() {
			c.cell.Steps[i].Release = step.Release.In(c.release).Name
		}
		c.engines = append(c.engines, e)
	}
	return nil
}

// releaseAt returns the release of a step, under that step's engine.
//
// Under Helm a user's chart runs with the rights of the cluster's admin, and in Argo CD's namespace a Secret can name a command to run on
// this machine. No rule of the cluster could bind an admin. So while one tool works on a user's release, no other is there.
func (c *cellRun) releaseAt(ctx context.Context, index int) (engine.Release, error) {
	e := c.engines[index]
	if tool := e.Column().Tool; c.scenario.IsUsers() && tool != c.presentTool {
		c.presentTool = tool
		c.crew.dismiss()
		if err := c.site.removeEngines(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.crew.handOver(ctx, c.scenario.Steps[index].Release, e.Column().Tool); err != nil {
		return nil, err
	}
	return c.crew.releaseFor(ctx, e, c.scenario.Steps[index])
}

// shared gives no station to a cell that replaces its engine. Nor does it to one with CRDs among other cells: an engine caches
// the cluster's kinds in several places, and one that has met an earlier CRD of the same name acts otherwise than a new one.
func (c *cellRun) shared(e engine.Engine) (*station, error) {
	isReplaced := slices.ContainsFunc(c.engines, func(other engine.Engine) bool {
		return other.Column().Tool == e.Column().Tool && other.Column() != e.Column()
	})
	needsNewCaches := c.scenario.Spec.JustStarted || (c.footprint.crds && !c.scenario.IsUsers())
	if e.Column() != c.cell.Column || isReplaced || needsNewCaches || c.disturbsServers(e) {
		return nil, nil
	}
	if c.site.stations == nil {
		if err := c.session.startEngines(c.site, c.session.newSuffix()); err != nil {
			return nil, err
		}
	}
	return c.site.stations[e.Column()], nil
}

// takesOver is true if the step before, of the same release, was by a tool that keeps no record of Helm's.
func (c *cellRun) takesOver(index int) bool {
	for before := index - 1; before >= 0; before-- {
		if c.scenario.Steps[before].Release == c.scenario.Steps[index].Release {
			return !trace.ToolNamed(c.engines[before].Column().Tool).RunsHelm
		}
	}
	return false
}

func (c *cellRun) place() engine.Site {
	place := c.site.place
	place.JustStarted = c.scenario.Spec.JustStarted
	return place
}

func (c *cellRun) start(own *station, e engine.Engine) error {
	return own.start(e, c.session.space, c.session.newSuffix())
}

func (c *cellRun) target(ctx context.Context, e engine.Engine, step scenario.Step) (_ engine.Target, err error) {
	tool, release := e.Column().Tool, step.Release.In(c.release)
	target := engine.Target{
		Release:        release.Name,
		Application:    cmp.Or(step.Deployment.Application.Name, release.Name),
		Namespace:      release.Namespace,
		Identity:       c.site.identities[tool],
		NamespaceAdmin: c.scenario.Spec.Installer == spec.NamespaceAdmin,
		BringsNoKinds:  c.scenario.IsUsers() && !c.footprint.crds,
		FollowsOthers:  len(c.scope.Removed) > 0,
		Log:            c.log,
		Record:         c.scope,
		Pace:           c.Pace,
	}
	for _, other := range c.scenario.WithCompanions() {
		if name := cmp.Or(other.Deployment.Application.Name, other.Release.In(c.release).Name); name != target.Application && !slices.Contains(target.Others, name) {
			target.Others = append(target.Others, name)
		}
	}
	if target.Dir, err = os.MkdirTemp(c.dir, tool); err != nil {
		return target, err
	}
	if target.NamespaceAdmin {
		target.Identity, err = c.site.Identity(ctx, tool, release.Namespace)
	} else if target.Identity == nil {
		target.Identity, err = c.site.Identity(ctx, tool, "")
	}
	if err == nil {
		c.session.secrets.Hide(target.Identity.BearerToken)
	}
	return target, err
}
