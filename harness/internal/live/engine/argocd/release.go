package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// release is one Application.
type release struct {
	*instance
	engine.Target
	server string
	repo   repository
	// committed is the last request whose chart went into the repository.
	committed engine.Request
	// earlier counts the operations up to the last step's end. With self-heal on, more can start before the next step does.
	earlier int
	// isCompared is true if it has been refreshed since the last step. A comparison of large CRDs takes seconds.
	isCompared bool
}

func (r *release) app() *application { return r.apps.get(r.Application) }

func (r *release) Do(ctx context.Context, request engine.Request) (engine.Result, error) {
	request = withSettings(request, r.settings)
	how := describe(request)
	fmt.Fprintf(r.Log, "$ %s: %s\n", request.Op, how)
	result, err := r.do(ctx, request)
	r.isCompared = false
	if refusal := new(refusalError); errors.As(err, &refusal) {
		result, err = engine.Result{Outcome: trace.Failed, Message: refusal.message}, nil
	}
	result.Automated = request.ArgoCD.Sync == syncAuto
	result.How, r.earlier = how, r.operationsSoFar()
	if app := r.app(); app != nil && result.Outcome == trace.Succeeded {
		result.Excluded = app.excluded()
	}
	fmt.Fprintf(r.Log, "%s %s\n", result.Outcome, result.Message)
	if err == nil && engine.IsTrouble(result.Message) {
		err = errors.New("a part of Argo CD did not answer: " + result.Message)
	}
	if err == nil && result.Outcome == trace.Failed && !request.IsRefused && strings.Contains(result.Message, "the object has been modified") {
		err = errors.New("Argo CD wrote from a cache that was behind, which says nothing of the chart: " + result.Message)
	}
	return result, err
}

func describe(request engine.Request) string {
	options := request.ArgoCD
	switch request.Op {
	case trace.Uninstall:
		return "cascading delete of the Application"
	case trace.Rollback:
		return "rollback to the history entry before"
	case trace.Wait:
		return "finished Jobs with a TTL are deleted, then a new commit that changes nothing"
	}
	how := "new commit, then " + cmp.Or(options.Sync, spec.SyncManual) + " sync"
	if options.Sync == spec.SyncSelfHeal {
		how = "self-heal"
	}
	if options.Prunes() {
		how += " with prune"
	}
	if isServerSide(options) {
		how += ", server-side apply"
	}
	if options.Retry > 0 {
		how += fmt.Sprintf(", retry limit %d", options.Retry)
	}
	if len(options.Resources) > 0 {
		how += fmt.Sprintf(", of %v only", options.Resources)
	}
	return how
}

func (r *release) do(ctx context.Context, request engine.Request) (engine.Result, error) {
	if reason := r.controls.lacks(request, r.Target); reason != "" {
		return engine.Result{Outcome: trace.Unsupported, Message: reason}, nil
	}
	if request.Op == trace.Rollback && request.ArgoCD.Sync == syncAuto {
		return engine.Result{Outcome: trace.Unsupported, Message: "Argo CD refuses a rollback while automated sync is on"}, nil
	}
	// A stuck sync refuses the next one and holds back deletion, so its user has to terminate it.
	if r.operationsSoFar() == r.earlier {
		if err := r.terminate(ctx); err != nil {
			return engine.Result{}, err
		}
	}
	if err := r.catchUp(ctx); err != nil {
		return engine.Result{}, err
	}
	switch request.Op {
	case trace.Uninstall:
		return r.uninstall(ctx, request)
	case trace.Rollback:
		return r.rollback(ctx, request)
	case trace.Wait:
		return r.letTimePass(ctx, request)
	default:
		return r.sync(ctx, request)
	}
}

func (r *release) terminate(ctx context.Context) error {
	if app := r.app(); app == nil || !app.operating() {
		return nil
	}
	// The API server gives up when the controller writes the Application too often meanwhile. Nothing has happened then, and a user asks again.
	var err error
	conflicts := kubeapi.Until(ctx, "Argo CD to take the termination", r.patience(), func() error {
		if err = r.controls.terminate(ctx, r.Application); err != nil && strings.Contains(err.Error(), "Too many conflicts") {
			return err
		}
		return nil
	})
	if conflicts != nil || (err != nil && !errors.As(err, new(*refusalError))) {
		return cmp.Or(conflicts, err)
	}
	return r.until(ctx, "the terminated operation to end", func(app *application) bool { return app == nil || !app.operating() })
}

// point makes the Application name the request's chart, and waits until Argo CD has compared it, as a user would see in the UI.
func (r *release) point(ctx context.Context, request engine.Request, commit bool) error {
	if commit || r.repo.head == "" {
		if err := r.repo.commit(ctx, repositoryFiles(request)); err != nil {
			return err
		}
		r.committed = request
	}
	wanted := newSpec(request, r.Pace, destination{r.server, cmp.Or(request.Release.Namespace, r.Namespace)}, "file://"+r.repo.dir(), r.repo.head)
	var err error
	if r.app() == nil {
		created := newManifest(r.Application, wanted)
		created.Metadata.Annotations = request.Application.Annotations
		err = r.controls.create(ctx, created)
		if err == nil {
			// This stops the API server from tracking who owns each field of a status that changes all the time.
			err = r.apps.merge(ctx, r.Application, `{"metadata":{"managedFields":[{}]}}`)
		}
	} else {
		err = r.controls.update(ctx, r.Application, wanted)
	}
	if err != nil {
		return fmt.Errorf("saving the Application: %w", asTrouble(err))
	}
	return r.until(ctx, "Argo CD to compare the commit", func(app *application) bool {
		return app != nil && (app.Status.Sync.ComparedTo.Source.TargetRevision == r.repo.head || app.Metadata.DeletionTimestamp != nil)
	})
}

// Revise commits, and points the Application at that commit.
func (r *release) Revise(ctx context.Context, request engine.Request) error {
	return r.point(ctx, withSettings(request, r.settings), true)
}

// Close drops the Application without a cascade.
func (r *release) Close(ctx context.Context) error {
	if r.app() == nil {
		return nil
	}
	// The controller may put its finalizers back before the deletion, so they are removed after it too.
	stopErr := r.apps.merge(ctx, r.Application, `{"operation":null,"metadata":{"finalizers":null}}`)
	deleteErr := r.apps.client.Delete(ctx, r.Application, metav1.DeleteOptions{})
	releaseErr := r.apps.merge(ctx, r.Application, `{"metadata":{"finalizers":null}}`)
	if err := cmp.Or(kubeapi.IgnoreNotFound(stopErr), kubeapi.IgnoreNotFound(deleteErr), kubeapi.IgnoreNotFound(releaseErr)); err != nil {
		return err
	}
	// The next cell may have an Application of the same name.
	return r.until(ctx, "the Application to go", func(app *application) bool { return app == nil })
}
