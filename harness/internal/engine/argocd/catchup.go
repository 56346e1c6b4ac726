package argocd

import (
	"context"
	"fmt"
	"net/http"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

// catchUp waits until Argo CD's picture of the cluster is the store's. Argo CD acts on a cache that lags by seconds
// under load, and then prunes or deletes too little. People leave minutes between steps, and so never see that.
func (r *release) catchUp(ctx context.Context) error {
	return kube.Until(ctx, "Argo CD's cache to catch up", r.patience(), func() error {
		app := r.app()
		if app == nil || app.Metadata.DeletionTimestamp != nil || app.condition("ComparisonError") != "" {
			return nil
		}
		if r.compareTree(ctx) == nil {
			return nil
		}
		if err := r.refresh(ctx); err != nil {
			return err
		}
		return r.compareTree(ctx)
	})
}

func (r *release) compareTree(ctx context.Context) error {
	var tree struct {
		Nodes []struct {
			resourceRef
			UID string
		}
	}
	if err := r.call(ctx, http.MethodGet, r.path("/resource-tree"), nil, &tree); err != nil {
		return fmt.Errorf("reading the resource tree: %s", err.Error())
	}
	shown := map[string]bool{}
	for _, node := range tree.Nodes {
		if shown[node.UID] = true; r.Record.IsGone(node.UID) {
			return fmt.Errorf("it still shows %s", node.traceRef())
		}
	}
	for _, live := range r.Record.Live() {
		if live.Tracked && live.Resource.Resource != "customresourcedefinitions" && !shown[live.UID] {
			return fmt.Errorf("it does not show %s", live.Ref)
		}
	}
	return nil
}
