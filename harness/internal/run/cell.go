package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/reason"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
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
	release   engine.Release
	// tool is the release's, which is Helm before an adopt.
	tool engine.Tool
	dir  string
	// ends holds the revisions at which the record began, the setup ended, and each step ended.
	ends []record.Revision
	// podLogs counts the failed Pods whose logs are being fetched.
	podLogs sync.WaitGroup
}

func seconds(since time.Time) float64 { return math.Round(time.Since(since).Seconds()*100) / 100 }

// awaitServerDeath follows an error. A server's death reaches its clients a moment before it reaches us, and it is the better explanation.
func awaitServerDeath(ctx context.Context) { _ = kube.Sleep(ctx, 200*time.Millisecond) }

// runCell fills in j.cell.
func (x *Session) runCell(ctx context.Context, j *job) {
	x.options.Progress.Started(j.cell.Scenario, j.cell.Column)
	started := time.Now()
	c := &cellRun{job: j, session: x, Pace: x.options.pace(x.cluster.Type)}
	j.cell.Problem = ""
	err := c.run(ctx)
	if err != nil && ctx.Err() == nil {
		awaitServerDeath(ctx)
	}
	if ctx.Err() != nil && (err != nil || errors.As(context.Cause(ctx), new(*workspace.DeathError))) {
		err = context.Cause(ctx)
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
	x.options.Progress.Finished(*j.cell)
}

func (c *cellRun) run(ctx context.Context) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var removed map[string]bool
	if c.scenario.Policy.OwnCluster {
		if removed, err = c.session.renew(ctx, c.site, c.scenario); err != nil {
			return err
		}
	}
	space := c.session.space
	if c.dir, err = space.Sub("cells", fmt.Sprint(c.session.sequence.Add(1))); err != nil {
		return err
	}
	if c.session.savesLogs() {
		c.cell.Log = logName(*c.cell)
	}
	c.log.mask = c.session.mask
	if c.log.File, err = os.Create(filepath.Join(space.LogDir(), filepath.Base(logName(*c.cell)))); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.log.Close()) }()

	bounds, namespaces := c.bounds()
	bounds.Removed = removed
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
	if c.scenario.Policy.OwnCluster {
		// A retained engine cannot be stopped, and a broken record may lack objects.
		c.site.leave(c, c.scope.ChangedOlder() || c.session.options.Retain || err != nil)
		return err
	}
	defer c.scope.Close()
	defer c.site.node.Leave(c.simulated)
	if ctx.Err() == nil {
		err = errors.Join(err, c.cleanUp(ctx))
	}
	return err
}

func (c *cellRun) prepare(ctx context.Context, namespaces []string) (err error) {
	for _, namespace := range namespaces {
		if err := c.makeNamespace(ctx, namespace); err != nil {
			return err
		}
	}
	if len(c.scenario.Setup) > 0 {
		err := kube.Apply(ctx, c.site.identities[trace.ActorUser], c.namespace, c.scenario.Setup)
		if isRefusal(err) {
			return fault.Inputf("%s: the setup was refused: %w", c.scenario.Name, err)
		} else if err != nil {
			return err
		}
		if err := c.awaitPolicies(ctx); err != nil {
			return err
		}
	}
	if c.adopts() {
		err = c.openPredecessor(ctx)
	} else {
		err = c.openOwn(ctx)
	}
	if err != nil {
		return err
	}
	_, end, err := c.settle(ctx, true)
	if err == nil {
		c.endStep(end)
	}
	return err
}

func (c *cellRun) openOwn(ctx context.Context) error {
	installer, err := c.installer(ctx)
	if err != nil {
		return err
	}
	return c.open(ctx, installer, c.cell.Column.Tool)
}

// open lets the installer do the steps from now on, under its tool's name.
func (c *cellRun) open(ctx context.Context, installer engine.Installer, tool string) (err error) {
	target := engine.Target{
		Release:        c.job.release,
		Application:    cmp.Or(c.scenario.Steps[0].Deployment.Application.Name, c.job.release),
		Namespace:      c.namespace,
		Identity:       c.site.identities[tool],
		NamespaceAdmin: c.scenario.Spec.Installer == spec.NamespaceAdmin,
		BringsNoKinds:  c.scenario.Policy.OwnCluster && !c.footprint.crds,
		FollowsOthers:  len(c.scope.Removed) > 0,
		Dir:            c.dir,
		Log:            c.log,
		Record:         c.scope,
		Pace:           c.Pace,
	}
	if target.NamespaceAdmin {
		target.Identity, err = c.site.Identity(ctx, tool, c.namespace)
	} else if target.Identity == nil {
		target.Identity, err = c.site.Identity(ctx, tool, "")
	}
	if err != nil {
		return err
	}
	c.session.secrets.Hide(target.Identity.BearerToken)
	c.tool = engines.Named(tool)
	c.release, err = installer.Open(ctx, target)
	return err
}

// installer is the one that the site's cells share, or one that starts now for this cell alone and ends with ctx.
func (c *cellRun) installer(ctx context.Context) (engine.Installer, error) {
	if !c.scenario.Spec.JustStarted {
		return c.site.installers[c.engine.Column()], nil
	}
	place := c.site.place
	place.Name = engine.SiteName(c.engine.Column()) + "-" + c.job.release
	place.JustStarted = true
	return c.engine.Start(ctx, place)
}

// isRefusal tells an answer about the object from one about the server's own state.
func isRefusal(err error) bool {
	if status := new(apierrors.StatusError); !errors.As(err, &status) {
		return meta.IsNoMatchError(err)
	}
	// The code alone does not tell: server-side apply answers an unknown field with a 500.
	return !engine.IsTrouble(err.Error()) && !apierrors.IsTimeout(err) && !apierrors.IsServerTimeout(err) &&
		!apierrors.IsTooManyRequests(err) && !apierrors.IsServiceUnavailable(err) && !apierrors.IsUnauthorized(err)
}

// awaitPolicies lets the API server load the setup's admission policies, which it looks for once a second and reports nowhere.
func (c *cellRun) awaitPolicies(ctx context.Context) error {
	for _, object := range c.scenario.Setup {
		if strings.HasSuffix(object.GetKind(), "AdmissionPolicyBinding") {
			return kube.Sleep(ctx, 2500*time.Millisecond)
		}
	}
	return nil
}

func (c *cellRun) makeNamespace(ctx context.Context, name string) error {
	core := c.site.client.CoreV1()
	_, err := core.Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	return kube.Until(ctx, "the namespace "+name, c.Timeout+time.Minute, func() error {
		for _, ref := range []trace.Ref{{Kind: "ServiceAccount", Namespace: name, Name: "default"}, {Kind: "ConfigMap", Namespace: name, Name: kube.RootCA}} {
			if !c.scope.Exists(ref) {
				return fmt.Errorf("the controllers have not made its %s", ref)
			}
		}
		return nil
	})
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
	if c.scenario.Policy.KeepObjects {
		c.cell.Objects = objects
	}
	c.cell.Assumptions = c.site.node.TakeAssumptions(namespaces)
	for _, entry := range c.scenario.Spec.Assume {
		if entry.FinalizedBy != "" || c.session.cluster.Type == cluster.Embedded {
			c.cell.Assumptions = append(c.cell.Assumptions, entry.Sentence())
		}
	}
	if c.session.cluster.Type == cluster.Embedded {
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
	retain := c.session.options.Retain
	var closeErr error
	if c.release != nil && (!retain || len(c.footprint.shared) > 0) {
		closeErr = c.release.Close(ctx)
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
	return os.RemoveAll(c.dir)
}
