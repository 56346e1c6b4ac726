package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/redact"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
)

// Session is started clusters and engines. Open one, Run any number of scenarios, and Close it.
type Session struct {
	options  Options
	provider cluster.Provider
	cluster  results.Cluster
	engines  []engine.Engine
	secrets  *redact.Set
	space    *workspace.Workspace
	sites    []*site
	sequence atomic.Int64
	opened   time.Time
	// private is true for a session that runs users' releases.
	private bool
	// predecessor gets the Helm that installs before an adopt, once.
	predecessor func() (engine.Engine, error)

	// alive ends when a server dies, the user interrupts, or the session closes.
	alive context.Context // It is the session's life, not one call's.
	abort context.CancelCauseFunc
}

// Open gets the programs and starts one cluster for all engines. For stranger, a user's chart with a fixed release
// name, it starts one for each engine. It returns a session that must be closed even with an error.
func Open(ctx context.Context, options Options, stranger *scenario.Scenario) (*Session, error) {
	x, err := open(ctx, options, stranger, nil)
	kindFailed := x.cluster.Type == cluster.Kind && errors.As(err, new(clusterError))
	if !kindFailed || options.Cluster != cluster.Auto || ctx.Err() != nil {
		return x, err
	}
	// No probe knows every way in which an engine that answers cannot run a node.
	whyNotKind := errors.New(strings.Join(strings.Fields(x.Explain(err)), " "))
	if err := x.Close(); err != nil {
		options.Progress.Note(err.Error())
	}
	return open(ctx, options, stranger, whyNotKind)
}

func newSession(ctx context.Context, options Options) *Session {
	x := &Session{options: options, secrets: new(redact.Set), cluster: results.Cluster{Type: options.Cluster}}
	x.alive, x.abort = context.WithCancelCause(ctx)
	x.predecessor = sync.OnceValues(x.getPredecessor)
	return x
}

// open takes the embedded cluster if it is told why kind cannot run.
func open(ctx context.Context, options Options, stranger *scenario.Scenario, whyNotKind error) (*Session, error) {
	x := newSession(ctx, options)
	x.private = stranger != nil && stranger.Policy.Private
	cache, err := options.cache()
	if err == nil {
		x.provider, x.cluster, err = chooseCluster(ctx, cache, options, whyNotKind)
	}
	if err != nil {
		return x, err
	}
	options.Progress.Note("cluster: " + x.cluster.String())
	if x.engines, err = engines.Get(ctx, cache, options.Engines); err != nil {
		return x, err
	}
	for _, e := range x.engines {
		if caution := e.Caution(); caution != "" {
			options.Progress.Note(fmt.Sprintf("caution: starting %s: %s", e.Column(), caution))
		}
	}
	if err := x.startSites(stranger); err != nil {
		return x, err
	}
	options.Progress.Note(fmt.Sprintf("cluster and engines ready in %.1f s", seconds(x.opened)))
	return x, nil
}

// startSites starts the clusters of the provider that has been chosen, and the engines on them.
func (x *Session) startSites(stranger *scenario.Scenario) (err error) {
	if x.space, err = workspace.New(x.options.Retain, x.abort); err != nil {
		return err
	}
	x.opened, x.sites = time.Now(), []*site{{name: "cluster", engines: x.engines}}
	if stranger != nil {
		x.sites = nil
		for _, e := range x.engines {
			x.sites = append(x.sites, &site{name: "cluster-" + engine.SiteName(e.Column()), engines: []engine.Engine{e}})
		}
	}
	var group errgroup.Group
	for _, s := range x.sites {
		group.Go(func() error {
			if err := x.startSite(x.alive, s, stranger); err != nil {
				x.abort(err)
			}
			return context.Cause(x.alive)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	version, err := x.sites[0].client.Discovery().ServerVersion()
	if err != nil {
		return err
	}
	x.cluster.Kubernetes = version.GitVersion
	return nil
}

// Access returns the first cluster's kubeconfig, and the workspace.
func (x *Session) Access() (kubeconfig, workspaceDir string) {
	return x.sites[0].Kubeconfig, x.space.Dir
}

// Expand has the session's Argo CD make Applications of an ApplicationSet.
func (x *Session) Expand(set []byte, repositories map[string][]chart.File) ([]json.RawMessage, error) {
	for _, installer := range x.sites[0].installers {
		expander, ok := installer.(engine.Expander)
		if !ok {
			continue
		}
		applications, err := expander.Expand(x.alive, set, repositories)
		if fault.ExitCode(err) == fault.ExitBadInput {
			err = fault.Inputf("%s", x.Explain(err))
		}
		return applications, cmp.Or(context.Cause(x.alive), err)
	}
	return nil, errors.New("no engine can expand an ApplicationSet")
}

// Results is a run with no cells yet.
func (x *Session) Results() *results.Run {
	run := &results.Run{
		SchemaVersion: results.SchemaVersion, Started: time.Now().UTC().Format(time.RFC3339), Cluster: x.cluster,
		Cells: []trace.Cell{}, Findings: []results.Finding{},
	}
	for _, e := range x.engines {
		run.Columns = append(run.Columns, e.Column())
		run.Settings = append(run.Settings, e.Column().String()+": "+e.Settings(x.options.pace(x.cluster.Type)))
	}
	if seed := x.options.Shuffle; seed != nil {
		run.Settings = append(run.Settings, fmt.Sprintf("the cells started in the order of --shuffle %d", *seed))
	}
	return run
}

// Run runs every scenario under every engine, and leaves the clusters up for the next call. If the session breaks,
// the finished cells are kept and Problem says why. The error is set only for bad input.
func (x *Session) Run(scenarios []*scenario.Scenario) (*results.Run, error) {
	return x.Repeat(scenarios, max(1, x.options.Repeat))
}

// Repeat is Run with another number of repeats. Several goroutines may call it at once, with scenarios of different names.
func (x *Session) Repeat(scenarios []*scenario.Scenario, repeats int) (*results.Run, error) {
	run, started := x.Results(), time.Now()
	var jobs []*job
	for _, s := range scenarios {
		learnSecrets(x.secrets, s)
		jobs = append(jobs, x.plan(s, repeats)...)
	}
	var runnable []*job
	for _, j := range jobs {
		if reason := j.scenario.Spec.KindOnly; reason != "" && x.cluster.Type != cluster.Kind {
			j.cell.Problem = ""
			skip(j.cell.Steps, "kind only: "+reason)
		} else {
			runnable = append(runnable, j)
		}
	}
	x.options.Progress.Planned(len(runnable))
	schedule(x.alive, startOrder(runnable, x.options.Shuffle), x.options.Parallel(x.cluster.Type), func(j *job) { x.runCell(x.alive, j) })

	for _, j := range jobs {
		x.maskCell(j.cell)
		run.Cells = append(run.Cells, *j.cell)
	}
	for _, s := range scenarios {
		run.Scenarios = append(run.Scenarios, x.describe(s))
	}
	run.Seconds = seconds(started)
	cause := context.Cause(x.alive)
	if fault.ExitCode(cause) == fault.ExitBadInput {
		return run, fault.Inputf("%s", x.mask(cause.Error()))
	} else if cause != nil {
		run.Problem = x.Explain(cause)
	}
	return run, nil
}

// Death is why the session has ended, or nil while it is up.
func (x *Session) Death() error { return context.Cause(x.alive) }

// Explain is an error's text as it may be shown.
func (x *Session) Explain(err error) string {
	if x.space == nil {
		return err.Error()
	}
	return x.mask(err.Error())
}

func (x *Session) plan(s *scenario.Scenario, repeats int) []*job {
	var jobs []*job
	shape := footprintOf(s)
	for repeat := 1; repeat <= repeats; repeat++ {
		for _, place := range x.sites {
			for _, e := range place.engines {
				if s.Columns != nil && !slices.Contains(s.Columns, e.Column()) {
					continue
				}
				j := &job{scenario: s, footprint: shape, engine: e, site: place, release: s.Release, namespace: s.Namespace}
				if !s.Policy.FixedNames {
					// Argo CD 2 claims objects by the release's name across the whole cluster, so no two cells share one.
					j.release = trace.ReleaseName(int(x.sequence.Add(1)))
					j.namespace = j.release
					x.secrets.Spare(j.release)
				}
				j.cell = &trace.Cell{Scenario: s.Name, Column: e.Column(), Repeat: repeat, Release: j.release, Namespace: j.namespace, Problem: "the run ended before this cell began"}
				for _, step := range s.Steps {
					j.cell.Steps = append(j.cell.Steps, trace.Step{Op: step.Op, Name: step.Name, Outcome: trace.Inconclusive, Message: "not reached", Events: []trace.Event{}})
				}
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

// Close saves the logs, and removes the clusters unless they are retained.
func (x *Session) Close() error {
	if x.space == nil {
		x.abort(nil)
		return nil
	}
	x.space.StopServers()
	x.abort(nil)
	var group errgroup.Group
	for _, s := range x.sites {
		if s.Cluster != nil && s.Admin != nil && x.options.Retain {
			x.options.Progress.Note(fmt.Sprintf("retained %s: kubectl --kubeconfig %s get namespaces; `hookdiff clean` removes it", s.name, s.Kubeconfig))
			for _, e := range s.engines {
				access := engine.AccessFile(x.space.Dir, engine.SiteName(e.Column()))
				if _, err := os.Stat(access); err == nil {
					x.options.Progress.Note(fmt.Sprintf("retained %s: `source %s` logs its command line in", e.Column(), access))
				}
			}
		} else if s.Cluster != nil {
			group.Go(s.Stop)
		} else if x.options.Retain {
			x.options.Progress.Note("retained what had started of " + s.name + "; `hookdiff clean` removes it")
		}
	}
	var logErr error
	if x.options.Out != "" && x.savesLogs() {
		logErr = x.exportLogs()
	}
	if err := group.Wait(); err != nil {
		// The workspace stays, since its ledger is how `hookdiff clean` finds the cluster.
		return errors.Join(logErr, fmt.Errorf("a cluster could not be removed; run `hookdiff clean`: %w", err))
	}
	return errors.Join(logErr, x.space.Close())
}
