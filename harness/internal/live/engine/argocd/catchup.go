package argocd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// catchUp waits until Argo CD's picture of the cluster is the store's. Argo CD acts on a cache that lags by seconds
// under load, and then prunes or deletes too little. People leave minutes between steps, and so never see that.
func (r *release) catchUp(ctx context.Context) error {
	return kubeapi.Until(ctx, "Argo CD's cache to catch up", r.patience(), func() error {
		// A release that is new must still find the objects of the cell's others.
		app := r.app()
		if len(r.applicationsOfCell()) == 0 || (app != nil && (app.Metadata.DeletionTimestamp != nil || app.condition("ComparisonError") != "")) {
			return nil
		}
		switch err := r.compareTree(ctx); {
		case err == nil:
			return nil
		case errors.Is(err, errors.ErrUnsupported) && app == nil:
			return nil
		case errors.Is(err, errors.ErrUnsupported):
			// A refresh is then the nearest thing to be had.
			return r.refresh(ctx)
		}
		for _, other := range r.Others {
			// A failure here shows as a tree that stays behind.
			if r.apps.get(other) != nil {
				_, _ = r.controls.refresh(ctx, other)
			}
		}
		if app == nil {
			return r.compareTree(ctx)
		}
		if err := r.refresh(ctx); err != nil {
			return err
		}
		return r.compareTree(ctx)
	})
}

func (r *release) compareTree(ctx context.Context) error {
	shown := map[string]record.Revision{}
	for _, application := range r.applicationsOfCell() {
		nodes, err := r.controls.tree(ctx, application)
		if err != nil {
			return fmt.Errorf("reading the resource tree: %w", asTrouble(err))
		}
		for _, node := range nodes {
			shown[node.UID] = max(shown[node.UID], node.ResourceVersion)
			if r.Record.IsGone(node.UID) {
				return fmt.Errorf("it still shows %s", node.traceRef())
			}
		}
	}
	for _, live := range r.Record.Live() {
		// The namespace of CreateNamespace=true is no resource of the Application.
		if !live.Tracked || !slices.Contains(live.Writers, name) || live.Kind == "Namespace" || live.Kind == "CustomResourceDefinition" {
			continue
		}
		// Where there are several Applications, an object's last state says whose it is.
		if revision, isShown := shown[live.UID]; !isShown || (len(r.Others) > 0 && !trace.RunsPods(live.Kind) && revision < live.Revision) {
			return fmt.Errorf("it does not show %s", live.Ref)
		}
	}
	return nil
}

func (r *release) applicationsOfCell() []string {
	return slices.DeleteFunc(append(slices.Clone(r.Others), r.Application), func(name string) bool { return r.apps.get(name) == nil })
}

// outwaitLeftovers makes the Application with no automation, and waits until Argo CD's cache has lost what an earlier cell had under its names.
func (r *release) outwaitLeftovers(ctx context.Context, request engine.Request) error {
	request.ArgoCD.Sync = spec.SyncManual
	if err := r.point(ctx, request, true); err != nil {
		return err
	}
	return r.catchUp(ctx)
}
