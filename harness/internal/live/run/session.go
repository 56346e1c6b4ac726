// Package run takes scenarios through engines on clusters: isolation, scheduling, deadlines and clean-up.
package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Setup is all that a session is made from.
type Setup struct {
	Provider cluster.Provider
	Cluster  results.Cluster
	Engines  []engine.Engine
	// GetEngine returns one that a step names, and that need not be among Engines.
	GetEngine func(context.Context, trace.Column) (engine.Engine, error)
	// Diagnose says why a cell waits.
	Diagnose func(snapshot.Snapshot) snapshot.Status
	Pace     engine.Pace
	// Parallel is how many cells run at once. Shuffle, if set, is the seed of the order in which they start.
	Parallel int
	Shuffle  *uint64
	// FailJobs names Jobs that the simulated node lets fail.
	FailJobs []string
	Retain   bool
	// LogsOut is the run's folder that gets the logs, or "" if none does.
	LogsOut  string
	Progress Progress
}

// Session is started clusters and engines. Start one, Run any number of scenarios, and Close it.
type Session struct {
	setup    Setup
	secrets  *redact.Set
	space    *workspace.Workspace
	sites    []*site
	sequence atomic.Int64
	// others holds a function for each engine that a step has named, which gets it once.
	others sync.Map
	// alive ends when a server dies, the user interrupts, or the session closes.
	alive context.Context // It is the session's life, not one call's.
	abort context.CancelCauseFunc
}

// NewSession starts nothing. The session must be closed.
func NewSession(ctx context.Context, setup Setup) *Session {
	x := &Session{setup: setup, secrets: new(redact.Set)}
	x.alive, x.abort = context.WithCancelCause(ctx)
	return x
}

// Start starts one cluster for all engines. If first, which may be nil, is a user's release, it starts one for each engine.
func (x *Session) Start(first *scenario.Scenario) (err error) {
	if x.space, err = workspace.New(x.setup.Retain, x.abort); err != nil {
		return err
	}
	x.sites = []*site{{name: "cluster", engines: x.setup.Engines}}
	if first != nil && first.IsUsers() {
		x.sites = nil
		for _, e := range x.setup.Engines {
			x.sites = append(x.sites, &site{name: "cluster-" + engine.SiteName(e.Column()), engines: []engine.Engine{e}})
		}
	}
	var group errgroup.Group
	for _, s := range x.sites {
		group.Go(func() error {
			if err := x.startSite(x.alive, s, first); err != nil {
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
	x.setup.Cluster.Kubernetes = version.GitVersion
	return nil
}

func (x *Session) otherEngine(column trace.Column) (engine.Engine, error) {
	get, _ := x.others.LoadOrStore(column, sync.OnceValues(func() (engine.Engine, error) { return x.setup.GetEngine(x.alive, column) }))
	return get.(func() (engine.Engine, error))()
}

// Apply puts objects into the first cluster, as its admin. One that it refuses is bad input.
func (x *Session) Apply(namespace string, objects []*unstructured.Unstructured) error {
	err := kubeapi.Apply(x.alive, x.sites[0].Admin, namespace, objects)
	if isRefusal(err) {
		return fault.Inputf("the setup or crds/ was refused: %s", x.Explain(err))
	}
	return err
}

// Access returns the first cluster's kubeconfig, and the workspace.
func (x *Session) Access() (kubeconfig, workspaceDir string) {
	return x.sites[0].Kubeconfig, x.space.Dir
}

// Expand has the session's Argo CD make Applications of an ApplicationSet.
func (x *Session) Expand(set spec.ApplicationSet) ([]json.RawMessage, error) {
	for _, shared := range x.sites[0].stations {
		expander, ok := shared.Installation.(engine.Expander)
		if !ok {
			continue
		}
		applications, err := expander.Expand(x.alive, set)
		if fault.ExitCode(err) == fault.ExitBadInput {
			err = fault.Inputf("%s", x.Explain(err))
		}
		return applications, cmp.Or(context.Cause(x.alive), err)
	}
	return nil, errors.New("no engine can expand an ApplicationSet")
}

// Results is a run with no cells yet.
func (x *Session) Results() *results.Run {
	run := &results.Run{Conditions: results.Conditions{Started: time.Now().UTC().Format(time.RFC3339), Cluster: x.setup.Cluster}}
	for _, e := range x.setup.Engines {
		run.Columns = append(run.Columns, e.Column())
		run.Settings = append(run.Settings, e.Column().String()+": "+e.Settings(x.setup.Pace))
	}
	if seed := x.setup.Shuffle; seed != nil {
		run.Settings = append(run.Settings, fmt.Sprintf("the cells started in the order of --shuffle %d", *seed))
	}
	return run
}

// Run runs every scenario under every engine, and leaves the clusters up for the next call. If the session breaks,
// the finished cells are kept and Problem says why. The error is set only for bad input.
// Several goroutines may call it at once, with scenarios of different names.
func (x *Session) Run(scenarios []*scenario.Scenario, firstRepeat, lastRepeat int) (*results.Run, error) {
	run, started := x.Results(), time.Now()
	var jobs []*job
	for _, s := range scenarios {
		learnSecrets(x.secrets, s)
		jobs = append(jobs, x.plan(s, firstRepeat, lastRepeat)...)
	}
	var runnable []*job
	for _, j := range jobs {
		if reason := j.scenario.Spec.KindOnly; reason != "" && x.setup.Cluster.Type != results.KindCluster {
			j.cell.Problem = ""
			skip(j.cell.Steps, "kind only: "+reason)
		} else {
			runnable = append(runnable, j)
		}
	}
	x.setup.Progress.Planned(len(runnable))
	schedule(x.alive, startOrder(runnable, x.setup.Shuffle), x.setup.Parallel, func(j *job) { x.runCell(x.alive, j) })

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
		if s.Cluster != nil && s.Admin != nil && x.setup.Retain {
			x.setup.Progress.Note(fmt.Sprintf("retained %s: kubectl --kubeconfig %s get namespaces; `hookdiff clean` removes it", s.name, s.Kubeconfig))
			for _, e := range s.engines {
				access := engine.AccessFile(x.space.Dir, engine.SiteName(e.Column()))
				if _, err := os.Stat(access); err == nil {
					x.setup.Progress.Note(fmt.Sprintf("retained %s: `source %s` logs its command line in", e.Column(), access))
				}
			}
		} else if s.Cluster != nil {
			group.Go(s.Stop)
		} else if x.setup.Retain {
			x.setup.Progress.Note("retained what had started of " + s.name + "; `hookdiff clean` removes it")
		}
	}
	var logErr error
	if x.setup.LogsOut != "" {
		logErr = x.exportLogs()
	}
	if err := group.Wait(); err != nil {
		// The workspace stays, since its ledger is how `hookdiff clean` finds the cluster.
		return errors.Join(logErr, fmt.Errorf("a cluster could not be removed; run `hookdiff clean`: %w", err))
	}
	return errors.Join(logErr, x.space.Close())
}
