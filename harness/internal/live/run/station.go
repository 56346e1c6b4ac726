package run

import (
	"context"
	"fmt"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/inject"
)

// station is a tool's state on a cluster, and the processes that work on it.
type station struct {
	engine.Installation
	// running is nil while no processes do.
	running engine.Engine
	servers *workspace.Servers
	// alive ends what watches the state.
	alive  context.Context
	cancel context.CancelFunc
	// proxy starts when a cell first asks for it. Argo CD keeps a cache for each address, so it lives as long as the station.
	proxy func() (*inject.Proxy, error)
}

func install(ctx context.Context, e engine.Engine, place engine.Site) (_ *station, err error) {
	s := new(station)
	s.alive, s.cancel = context.WithCancel(ctx)
	s.proxy = sync.OnceValues(func() (*inject.Proxy, error) { return inject.Start(s.alive, place.Cluster.Admin) })
	if s.Installation, err = e.Install(s.alive, place); err != nil {
		s.cancel()
		return nil, fmt.Errorf("starting %s: %w", e.Column(), err)
	}
	return s, nil
}

// start lets that engine's processes take the place of any others. The suffix keeps the names of their logs apart.
func (s *station) start(e engine.Engine, space *workspace.Workspace, suffix string) error {
	s.stop()
	s.running, s.servers = e, space.NewServers()
	if err := s.Start(s.alive, e, engine.Launch{Name: engine.SiteName(e.Column()) + suffix, Servers: s.servers}); err != nil {
		return fmt.Errorf("starting %s: %w", e.Column(), err)
	}
	return nil
}

func (s *station) runs(e engine.Engine) bool {
	return s.running != nil && s.running.Column() == e.Column()
}

// stop ends the processes, and leaves the state.
func (s *station) stop() {
	if s.running != nil {
		s.servers.Stop()
		s.running = nil
	}
}

func (s *station) close() {
	s.stop()
	s.cancel()
}
