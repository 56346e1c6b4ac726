package argocd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// catchUp waits until Argo CD's picture of the cluster is the store's. Argo CD acts on a cache that lags by seconds
// under load, and then prunes or deletes too little. People leave minutes between steps, and so never see that.
func (r *release) catchUp(ctx context.Context) error {
	return kubeapi.Until(ctx, "Argo CD's cache to catch up", r.patience(), func() error {
		app := r.app()
		if app == nil || app.Metadata.DeletionTimestamp != nil || app.condition("ComparisonError") != "" {
			return nil
		}
		switch err := r.compareTree(ctx); {
		case err == nil:
			return nil
		case errors.Is(err, errors.ErrUnsupported):
			// A refresh is then the nearest thing to be had.
			return r.refresh(ctx)
		}
		if err := r.refresh(ctx); err != nil {
			return err
		}
		return r.compareTree(ctx)
	})
}

func (r *release) compareTree(ctx context.Context) error {
	nodes, err := r.controls.tree(ctx, r.Application)
	if err != nil {
		return fmt.Errorf("reading the resource tree: %w", asTrouble(err))
	}
	shown := map[string]bool{}
	for _, node := range nodes {
		shown[node.UID] = true
		if r.Record.IsGone(node.UID) {
			return fmt.Errorf("it still shows %s", node.traceRef())
		}
	}
	for _, live := range r.Record.Live() {
		// The namespace of CreateNamespace=true is no resource of the Application.
		if live.Tracked && live.Kind != "Namespace" && slices.Contains(live.Writers, name) && live.Resource.Resource != "customresourcedefinitions" && !shown[live.UID] {
			return fmt.Errorf("it does not show %s", live.Ref)
		}
	}
	return nil
}

// outwaitLeftovers makes the Application with no automation, and waits until Argo CD's cache has lost what an earlier cell had under its names.
func (r *release) outwaitLeftovers(ctx context.Context, request engine.Request) error {
	request.ArgoCD.Sync = spec.SyncManual
	if err := r.point(ctx, request, true); err != nil {
		return err
	}
	return r.catchUp(ctx)
}
