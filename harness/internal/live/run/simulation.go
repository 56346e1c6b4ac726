package run

import (
	"context"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// simulate tells the simulated node of the cell, and the record of what the node will act out.
func (c *cellRun) simulate(bounds *record.Bounds) {
	c.simulated = &simnode.Cell{Namespaces: bounds.Namespaces, Behaviours: c.scenario.Behaviours(c.release)}
	c.simulated.Live = func() []record.Live { return c.scope.Live() }
	if c.session.assumesWork(c.scenario) {
		c.simulated.Chart = describeForNode(c.scenario)
	}
	if c.session.setup.Cluster.Type == results.KindCluster {
		// Real Pods do what their commands say.
		for ref, behaviour := range c.simulated.Behaviours {
			c.simulated.Behaviours[ref] = trace.Behaviour{FinalizedBy: behaviour.FinalizedBy}
		}
		if c.scenario.IsUsers() {
			// The other half is for the record to show that nothing more happens, before Helm gives up.
			bounds.FinalizerGrace = c.Timeout / 2
		}
	}
	c.site.node.Enter(c.simulated)
	bounds.Assumed = c.simulated.Assumes
	bounds.Behaviours = c.simulated.Behaviours
}

// playOperators returns a function after which no assumed operator writes any more.
func (c *cellRun) playOperators(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var playing sync.WaitGroup
	playing.Go(func() { c.site.node.KeepFinalizers(ctx, c.simulated) })
	if c.session.assumesWork(c.scenario) {
		playing.Go(func() { simnode.Observe(ctx, c.site.Admin, c.simulated) })
	}
	return func() {
		cancel()
		playing.Wait()
	}
}
