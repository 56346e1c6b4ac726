package run

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/reason"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// cellRun is a job while it runs.
type cellRun struct {
	*job
	session *Session
	engine.Pace
	log   maskedLog
	scope *record.Scope
	// simulated is the cell as the simulated node knows it.
	simulated *simnode.Cell
	// engines has one for each step.
	engines []engine.Engine
	crew    *crew
	// presentTool is the one whose state is on the cluster, where only one may be.
	presentTool string
	dir         string
	// ends holds the revisions at which the record began, the setup ended, and each step ended.
	ends []record.Revision
	// attemptEnds holds, by step, those at which its earlier attempts ended.
	attemptEnds map[int][]record.Revision
	// podLogs counts the failed Pods whose logs are being fetched.
	podLogs sync.WaitGroup
}

func seconds(since time.Time) float64 { return math.Round(time.Since(since).Seconds()*100) / 100 }

// awaitServerDeath follows an error. A server's death reaches its clients a moment before it reaches us, and it is the better explanation.
func awaitServerDeath(ctx context.Context) { _ = kubeapi.Sleep(ctx, 200*time.Millisecond) }

// runCell fills in j.cell.
func (x *Session) runCell(ctx context.Context, j *job) {
	x.setup.Progress.Started(j.cell.Scenario, j.cell.Column)
	started := time.Now()
	c := &cellRun{job: j, session: x, Pace: x.setup.Pace, presentTool: j.cell.Column.Tool}
	if j.scenario.IsUsers() {
		// The other half keeps such a wait from passing for the timeout.
		c.Timeout += 2 * declaredWaits(j.scenario)
	}
	c.crew, c.attemptEnds = newCrew(c), map[int][]record.Revision{}
	j.cell.Problem = ""
	err := c.run(ctx)
	if err != nil && ctx.Err() == nil {
		awaitServerDeath(ctx)
	}
	if ctx.Err() != nil && (err != nil || errors.As(context.Cause(ctx), new(*workspace.DeathError))) {
		err = context.Cause(ctx)
	}
	if err == nil && refusesPlaceholder(*j.cell) {
		err = errors.New("a step broke on a placeholder; give the value under `variables` or `cluster` in hookdiff.yaml")
	}
	if err != nil {
		j.cell.Problem = err.Error()
		j.cell.NeedsNewCluster = errors.Is(err, errSpent)
	}
	if fault.ExitCode(err) == fault.ExitBadInput {
		x.abort(err)
	}
	j.cell.Seconds = seconds(started)
	// The reasons are read first, since masking may take away the words that tell them.
	*j.cell = reason.Complete(*j.cell, j.scenario.Objects())
	markUnrendered(j.cell, j.scenario)
	x.maskCell(j.cell)
	x.setup.Progress.Finished(*j.cell)
}

func (c *cellRun) run(ctx context.Context) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := c.findEngines(); err != nil {
		return err
	}
	var removed map[string]bool
	if c.scenario.IsUsers() {
		if removed, err = c.session.renew(ctx, c.site, c.scenario); err != nil {
			return err
		}
	}
	space := c.session.space
	if c.dir, err = space.Sub("cells", fmt.Sprint(c.session.sequence.Add(1))); err != nil {
		return err
	}
	if c.session.setup.LogsOut != "" {
		c.cell.Log = logName(*c.cell)
	}
	c.log.mask = c.session.mask
	if c.log.File, err = os.Create(filepath.Join(space.LogDir(), filepath.Base(logName(*c.cell)))); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.log.Close()) }()

	bounds, namespaces := c.bounds()
	bounds.Removed = removed
	bounds.Diagnose = c.session.setup.Diagnose
	c.simulate(&bounds)
	if c.scope, err = c.site.recorder.Open(ctx, bounds, func(pod trace.Ref) { c.podLogs.Go(func() { c.savePodLog(ctx, pod) }) }); err != nil {
		return err
	}
	c.ends = []record.Revision{0}
	stopOperators := c.playOperators(ctx)
	if err = c.prepare(ctx, namespaces); err == nil {
		err = c.runSteps(ctx)
	}
	stopOperators()
	c.collect(ctx, bounds.Namespaces)
	if c.scenario.IsUsers() {
		// A retained cluster must stay as it is, a broken record may lack objects, and a cell's own engine has ended with it.
		hasOwnEngine := len(c.crew.stations) > 0
		c.site.leave(c, c.scope.ChangedOlder() || c.session.setup.Retain || err != nil || hasOwnEngine)
		return err
	}
	defer c.scope.Close()
	defer c.site.node.Leave(c.simulated)
	if ctx.Err() == nil {
		err = errors.Join(err, c.cleanUp(ctx))
	}
	return err
}

// collect moves the record into the cell. What is there is worth keeping even when the cell is inconclusive.
func (c *cellRun) collect(ctx context.Context, namespaces []string) {
	ends := c.ends
	if len(ends) < len(c.cell.Steps)+2 {
		ends = append(slices.Clip(ends), record.Now)
	}
	events, objects := c.scope.Events(ends)
	c.cell.Setup = events[0]
	for i, step := range events[1:] {
		c.cell.Steps[i].Events = step
	}
	c.markAttempts()
	c.cell.Objects = objects
	countNamespaceAsSetup(c.cell, c.scenario)
	dropCompanions(c.cell, c.scenario)
	c.cell.Assumptions = slices.Concat(c.scenario.Assumed, c.site.node.TakeAssumptions(namespaces))
	for _, entry := range c.scenario.Spec.Assume {
		if entry.FinalizedBy != "" || c.session.setup.Cluster.Type == results.EmbeddedCluster {
			c.cell.Assumptions = append(c.cell.Assumptions, entry.Sentence())
		}
	}
	if c.session.setup.Cluster.Type == results.EmbeddedCluster {
		c.cell.Assumptions = append(c.cell.Assumptions, standingAssumptions(c.scenario, c.cell.Column)...)
	}
	if slices.ContainsFunc(c.scenario.Steps, func(step scenario.Step) bool { return step.SkipSchema || step.Values.SkipSchema }) {
		c.cell.Assumptions = append(c.cell.Assumptions, "the values were not checked against values.schema.json, which refers to other files or URLs, or is switched off")
	}
	if slices.ContainsFunc(c.cell.Steps, func(step trace.Step) bool { return step.Outcome != trace.Succeeded || len(step.Blockers) > 0 }) {
		c.saveWarnings(ctx, namespaces)
	}
	c.scope.IgnoreFailedPods()
	c.podLogs.Wait()
}

// cleanUp frees what the next cell may need. A retained cell keeps its namespace as it is.
func (c *cellRun) cleanUp(ctx context.Context) error {
	retain := c.session.setup.Retain
	var closeErr error
	if !retain || len(c.footprint.shared) > 0 {
		closeErr = c.crew.letGo(ctx)
	}
	if err := errors.Join(closeErr, c.sweep(ctx, !retain)); err != nil {
		awaitServerDeath(ctx)
		// What it left could change another cell's result.
		err = fmt.Errorf("cleaning up after %s: %w", c.scenario.Name, err)
		c.session.abort(err)
		return err
	}
	if retain {
		return nil
	}
	c.crew.dismiss()
	return os.RemoveAll(c.dir)
}
