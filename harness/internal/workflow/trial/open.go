package trial

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/diagnose"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Open gets the programs, and starts a session for scenarios like first, which may be nil. The session must be closed even with an error.
func (o Options) Open(ctx context.Context, first *scenario.Scenario) (*run.Session, error) {
	session, err := o.open(ctx, first, nil)
	kindFailed := session.Results().Cluster.Type == results.KindCluster && errors.As(err, new(run.ClusterError))
	if !kindFailed || o.Cluster != results.AutoCluster || ctx.Err() != nil {
		return session, err
	}
	// No probe knows every way in which an engine that answers cannot run a node.
	whyNotKind := errors.New(strings.Join(strings.Fields(session.Explain(err)), " "))
	if err := session.Close(); err != nil {
		o.Progress.Note(err.Error())
	}
	return o.open(ctx, first, whyNotKind)
}

// open takes the embedded cluster if it is told why kind cannot run.
func (o Options) open(ctx context.Context, first *scenario.Scenario, whyNotKind error) (*run.Session, error) {
	setup, err := o.setup(ctx, whyNotKind)
	if first == nil || !first.IsUsers() || o.Logs {
		setup.LogsOut = o.Out
	}
	session, started := run.NewSession(ctx, setup), time.Now()
	if err == nil {
		err = session.Start(first)
	}
	if err == nil {
		o.Progress.Note(fmt.Sprintf("cluster and engines ready in %.1f s", time.Since(started).Seconds()))
	}
	return session, err
}

// setup returns what it has so far with an error too.
func (o Options) setup(ctx context.Context, whyNotKind error) (run.Setup, error) {
	setup := run.Setup{
		Cluster:  results.Cluster{Type: o.Cluster},
		Diagnose: diagnose.Of,
		Shuffle:  o.Shuffle,
		FailJobs: o.FailJobs,
		Retain:   o.Retain,
		Progress: o.Progress,
	}
	cache, err := o.Cache()
	if err != nil {
		return setup, err
	}
	if setup.Provider, setup.Cluster, err = chooseCluster(ctx, cache, o, whyNotKind); err != nil {
		return setup, err
	}
	o.Progress.Note("cluster: " + setup.Cluster.String())
	setup.Pace, setup.Parallel = o.pace(setup.Cluster.Type), o.Parallel(setup.Cluster.Type)
	setup.GetEngine = func(ctx context.Context, column trace.Column) (engine.Engine, error) {
		found, err := engines.Get(ctx, cache, []string{column.String()})
		if err != nil {
			return nil, err
		}
		return found[0], nil
	}
	setup.Engines, err = engines.Get(ctx, cache, o.Engines)
	for _, e := range setup.Engines {
		if caution := e.Caution(); caution != "" {
			o.Progress.Note(fmt.Sprintf("caution: starting %s: %s", e.Column(), caution))
		}
	}
	return setup, err
}
