package run

import (
	"context"
	"errors"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/inject"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
)

// crew gives each step of a cell its release, under the engine that the step names.
type crew struct {
	host crewHost
	// stations holds the cell's own, by tool.
	stations map[string]*station
	releases map[releaseKey]engine.Release
	// proxies has those through which a tool reaches the cluster.
	proxies map[string]*inject.Proxy
}

// releaseKey has no version, since a release stays the same when another version of its tool takes over.
type releaseKey struct {
	tool string
	scenario.Release
}

// crewHost is what a crew needs of the cell and its cluster.
type crewHost interface {
	// shared returns the station that the cluster's cells share, or nil if the cell needs one of its own.
	shared(engine.Engine) (*station, error)
	place() engine.Site
	needsProxy(tool string) bool
	start(*station, engine.Engine) error
	target(context.Context, engine.Engine, scenario.Step) (engine.Target, error)
}

func newCrew(host crewHost) *crew {
	return &crew{host: host, stations: map[string]*station{}, releases: map[releaseKey]engine.Release{}, proxies: map[string]*inject.Proxy{}}
}

// releaseFor starts what the step needs, and no earlier.
func (c *crew) releaseFor(ctx context.Context, e engine.Engine, step scenario.Step) (engine.Release, error) {
	at, err := c.stationOf(ctx, e)
	if err != nil {
		return nil, err
	}
	key := releaseKey{e.Column().Tool, step.Release}
	if name := step.Deployment.Name(key.tool); name != "" {
		// The user's manifest may give its release another name.
		key.Release = scenario.Release{Name: name, Namespace: step.Deployment.HelmRelease.Namespace}
	}
	if opened := c.releases[key]; opened != nil {
		return opened, nil
	}
	target, err := c.host.target(ctx, e, step)
	if err != nil {
		return nil, err
	}
	if c.host.needsProxy(key.tool) {
		if c.proxies[key.tool], err = at.proxy(); err != nil {
			return nil, err
		}
		target.Identity = c.proxies[key.tool].Route(target.Identity)
	}
	c.releases[key], err = at.Open(ctx, target)
	return c.releases[key], err
}

func (c *crew) stationOf(ctx context.Context, e engine.Engine) (*station, error) {
	own, err := c.host.shared(e)
	if own != nil || err != nil {
		return own, err
	}
	tool := e.Column().Tool
	if own = c.stations[tool]; own == nil {
		if own, err = install(ctx, e, c.host.place()); err != nil {
			return nil, err
		}
		c.stations[tool] = own
	}
	if own.runs(e) {
		return own, nil
	}
	return own, c.host.start(own, e)
}

// letGo makes the engines let go of the releases, without uninstalling them.
func (c *crew) letGo(ctx context.Context) error {
	var problems []error
	for _, release := range c.releases {
		if release != nil {
			problems = append(problems, release.Close(ctx))
		}
	}
	return errors.Join(problems...)
}

// handOver makes the other tools let go of the release, as a team does before it moves one.
func (c *crew) handOver(ctx context.Context, release scenario.Release, to string) error {
	for key, opened := range c.releases {
		if key.Release == release && key.tool != to && opened != nil {
			delete(c.releases, key)
			if err := opened.Close(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// dismiss stops the cell's own stations, and forgets the releases.
func (c *crew) dismiss() {
	for _, own := range c.stations {
		own.close()
	}
	clear(c.stations)
	clear(c.releases)
}
