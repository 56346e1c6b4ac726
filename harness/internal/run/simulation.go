package run

import (
	"context"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// simulate tells the simulated node of the cell, and the record of what the node will act out.
func (c *cellRun) simulate(bounds *record.Bounds) {
	c.simulated = &simnode.Cell{Namespaces: bounds.Namespaces, Behaviours: c.scenario.Behaviours(c.job.release)}
	c.simulated.Live = func() []record.Live { return c.scope.Live() }
	if c.session.assumesWork(c.scenario) {
		c.simulated.Stranger = describeStranger(c.scenario)
	}
	if c.session.cluster.Type == cluster.Kind {
		// Real Pods do what their commands say.
		for ref, behaviour := range c.simulated.Behaviours {
			c.simulated.Behaviours[ref] = trace.Behaviour{FinalizedBy: behaviour.FinalizedBy}
		}
		if c.scenario.Policy.AssumeWork {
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
	return func() {
		cancel()
		playing.Wait()
	}
}
