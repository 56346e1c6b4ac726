package argocd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (r *release) operationsSoFar() int {
	if app := r.app(); app != nil {
		return app.operations
	}
	return 0
}

func (r *release) sync(ctx context.Context, request engine.Request) (engine.Result, error) {
	options, before := request.ArgoCD, r.operationsSoFar()
	if r.app() == nil && r.FollowsOthers {
		if err := r.outwaitLeftovers(ctx, request); err != nil {
			return engine.Result{}, err
		}
	}
	if app := r.app(); app == nil || app.Metadata.DeletionTimestamp == nil {
		if err := r.point(ctx, request, options.Sync != spec.SyncSelfHeal); err != nil {
			return engine.Result{}, err
		}
	}
	var err error
	switch options.Sync {
	case spec.SyncSelfHeal:
		before = r.earlier
	case syncAuto:
		return r.awaitAutomation(ctx, before, request)
	case spec.SyncAutomated:
		// The controller decides as it compares, and it has compared again when a refresh returns.
		if err = r.refresh(ctx); err == nil && r.operationsSoFar() == before {
			return noSync(r.app())
		}
	case spec.SyncPatch:
		var resources []resourceRef
		if resources, err = r.selected(r.app(), options.Resources); err == nil {
			err = r.apps.merge(ctx, r.Application, operationPatch(options, resources))
		}
	default:
		body := syncRequest{Prune: options.Prunes(), Retry: retries(options)}
		if body.Resources, err = r.selected(r.app(), options.Resources); err == nil {
			err = r.controls.sync(ctx, r.Application, body)
		}
	}
	if err != nil {
		return engine.Result{}, err
	}
	result, err := r.awaitOperation(ctx, before, request.Interrupt)
	if err == nil && options.Sync == spec.SyncAutomated && result.Outcome != trace.Stuck && !r.hasSyncedHead() {
		// A new revision came meanwhile.
		return r.awaitAutomation(ctx, before+1, request)
	}
	return result, err
}

// awaitAutomation returns the result of the step's own commit. Self-heal is on between steps, so a sync of the commit before may come first.
func (r *release) awaitAutomation(ctx context.Context, before int, request engine.Request) (engine.Result, error) {
	for {
		earlier := r.app()
		if err := r.refresh(ctx); err != nil {
			return engine.Result{}, err
		}
		app := r.app()
		isIdle := app == nil || (app.operations == before && !app.operating())
		if isIdle && earlier != nil && earlier.operating() {
			// The controller starts no sync while one runs, so that comparison may have decided nothing.
			continue
		}
		if isIdle {
			result, err := noSync(app)
			if result.Outcome == trace.Succeeded && app.Status.Sync.Status != "Synced" && request.ArgoCD.Prunes() {
				err = errors.New(result.Message)
			}
			return result, err
		}
		result, err := r.awaitOperation(ctx, app.operations-1, request.Interrupt)
		if err != nil || result.Outcome == trace.Stuck || r.hasSyncedHead() {
			return result, err
		}
		before = r.operationsSoFar()
	}
}

// hasSyncedHead is false if the last operation was of an earlier commit.
func (r *release) hasSyncedHead() bool {
	app := r.app()
	return app == nil || slices.Contains([]string{"", r.repo.head}, app.Status.OperationState.SyncResult.Revision)
}

// noSync explains why automation started no sync.
func noSync(app *application) (engine.Result, error) {
	if app == nil {
		return engine.Result{}, errNoApplication
	}
	if problem := app.condition("ComparisonError") + app.condition("SyncError"); problem != "" {
		return engine.Result{Outcome: trace.Failed, Message: problem}, nil
	}
	return engine.Result{Outcome: trace.Succeeded, Message: "no sync started: the Application is " + app.Status.Sync.Status}, nil
}

func (r *release) selected(app *application, ids []trace.ID) ([]resourceRef, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	if app == nil {
		return nil, errNoApplication
	}
	namer, known := trace.Namer{Namespace: r.Namespace, Generated: r.Release}, app.Status.Resources
	var resources []resourceRef
	for _, id := range ids {
		i := slices.IndexFunc(known, func(ref comparedResource) bool { return namer.ID(ref.traceRef(), "") == id })
		if i < 0 {
			return nil, fmt.Errorf("%s is not among the Application's resources, so it cannot be selected", id)
		}
		resources = append(resources, known[i].resourceRef)
	}
	return resources, nil
}

func (ref resourceRef) traceRef() trace.Ref {
	return trace.Ref{Group: kube.CustomGroup(ref.Group), Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name}
}

func (r *release) rollback(ctx context.Context, request engine.Request) (engine.Result, error) {
	before, id := r.operationsSoFar(), -1
	if app := r.app(); app != nil && len(app.Status.History) > 1 {
		id = app.Status.History[len(app.Status.History)-2].ID
	}
	// With no such entry the API server refuses in its own words.
	if err := r.controls.rollback(ctx, r.Application, id, request.ArgoCD.Prunes()); err != nil {
		return engine.Result{}, err
	}
	return r.awaitOperation(ctx, before, request.Interrupt)
}

func (r *release) uninstall(ctx context.Context, request engine.Request) (engine.Result, error) {
	app := r.app()
	if app != nil && (request.Chart != r.committed.Chart || !bytes.Equal(request.Values.YAML, r.committed.Values.YAML)) {
		if err := r.point(ctx, request, true); err != nil {
			return engine.Result{}, err
		}
		r.isCompared = false
	}
	if app != nil && app.Metadata.DeletionTimestamp == nil && !r.isCompared {
		// The finalizers that run delete hooks are set at the very end of a comparison. No user is quick enough to get in before.
		if err := r.refresh(ctx); err != nil {
			return engine.Result{}, err
		}
	}
	if err := r.controls.deleteWithCascade(ctx, r.Application); err != nil {
		return engine.Result{}, err
	}
	return r.await(ctx, nil, r.deletionBlockers, func(app *application) (engine.Result, bool) {
		return engine.Result{Outcome: trace.Succeeded}, app == nil
	})
}

// refresh is the UI's Refresh button. It returns when the controller has compared again and our watch has seen that.
func (r *release) refresh(ctx context.Context) error {
	stop := r.keepAwake(ctx)
	refreshed, err := r.controls.refresh(ctx, r.Application)
	stop()
	if err != nil {
		return fmt.Errorf("refreshing the Application: %w", asTrouble(err))
	}
	return r.until(ctx, "the refreshed Application", func(app *application) bool {
		return app == nil || !olderVersion(app.Metadata.ResourceVersion, refreshed)
	})
}

func olderVersion(a, b string) bool { return len(a) < len(b) || (len(a) == len(b) && a < b) }
