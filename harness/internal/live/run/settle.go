package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
)

// settle lets the cluster finish what the step started, so that no event lands in one step or the next by chance.
// Deletions must end. With workloads it also waits for Jobs and Pods, but these may rightly run on.
func (c *cellRun) settle(ctx context.Context, workloads bool) (snapshot.Status, record.Revision, error) {
	var status snapshot.Status
	var end record.Revision
	var drainedAt time.Time
	patience := c.Timeout + time.Minute
	err := record.Watch{Record: c.scope, Every: 50 * time.Millisecond}.Until(ctx, func(look record.Look) (done bool, err error) {
		// Draining writes to the cluster, so it is done again only when there is reason to hope.
		if busy := look.Settling || (workloads && look.Busy); busy && time.Since(drainedAt) < time.Second {
			return false, nil
		}
		if end, err = c.scope.Drain(ctx); err != nil {
			return false, err
		}
		drainedAt = time.Now()
		status = c.scope.Status()
		switch overdue := look.Waited > c.Timeout; {
		case status.Looping() && !workloads:
			return true, nil
		case record.Revision(status.Newest) > end && !overdue:
			// The status already knows of writes that the step's end would leave out.
			return false, nil
		case status.Settling && (look.Still > patience || look.Waited > 5*patience):
			return false, errors.New("a deletion did not end, and the record shows nothing that blocks it")
		case workloads && status.Starting != nil && !c.scenario.IsUsers() && overdue:
			// Its end would land in the next step, and pass for a divergence.
			return false, fmt.Errorf("%s did not start in %s, and the record shows nothing that blocks it", status.Starting, c.Timeout)
		default:
			return !status.Settling && (!workloads || !status.Busy || overdue), nil
		}
	})
	return status, end, err
}

func (c *cellRun) endStep(at record.Revision) {
	c.ends = append(c.ends, at)
	c.scope.BeginStep(at)
}
