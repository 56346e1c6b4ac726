package check

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// expansion starts an Argo CD for the ApplicationSets, if there are any.
type expansion struct {
	options trial.Options
	session *run.Session
}

func (e *expansion) expand(ctx context.Context, set spec.ApplicationSet) (_ []json.RawMessage, err error) {
	if e.session == nil {
		options := trial.Options{
			Engines:    []string{engines.NewestLine(trace.ArgoCD.Name).String()},
			Cluster:    results.EmbeddedCluster,
			Kubernetes: e.options.Kubernetes,
			Download:   e.options.Download,
			Progress:   e.options.Progress,
		}
		// The user's own Argo CD may know more of a generator than the default one.
		if at := slices.IndexFunc(e.options.Engines, func(entry string) bool { return strings.HasPrefix(entry, trace.ArgoCD.Name) }); at >= 0 {
			options.Engines = e.options.Engines[at : at+1]
		}
		options.Progress.Note("starting Argo CD, to expand the ApplicationSets")
		if e.session, err = options.Open(ctx, nil); err != nil {
			return nil, err
		}
	}
	return e.session.Expand(set)
}

func (e *expansion) close() error {
	if e.session == nil {
		return nil
	}
	return e.session.Close()
}
