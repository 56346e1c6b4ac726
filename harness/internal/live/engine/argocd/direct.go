package argocd

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// direct controls Argo CD 1 by writing its Application with kubectl's means, as a user without the CLI does.
// That release's argocd-server needs files that only its image has.
type direct struct {
	apps    *applications
	secrets corev1client.SecretInterface
}

const refreshAnnotation = "argocd.argoproj.io/refresh"

func (direct) lacks(request engine.Request, target engine.Target) string {
	switch {
	case request.Op == trace.Rollback:
		return "a rollback needs argocd-server, which hookdiff does not run for Argo CD 1"
	case isServerSide(request.ArgoCD):
		return "Argo CD 1 has no server-side apply"
	case request.ArgoCD.Retry > 0:
		return "this Argo CD cannot retry a sync"
	case target.NamespaceAdmin:
		return "Argo CD 1 must be allowed to list every kind, and a namespace's admin is not"
	case request.SkipSchema || request.Values.SkipSchema:
		return "Argo CD 1 cannot be kept from following the references of a values schema"
	case request.Chart.APIVersion() != "v2":
		return "Argo CD 1 renders a chart of apiVersion v1 with Helm 2, which hookdiff does not run"
	default:
		return ""
	}
}

func (d direct) addCluster(ctx context.Context, entry clusterEntry) error {
	config, err := json.Marshal(entry.Config)
	if err != nil {
		return err
	}
	_, err = d.secrets.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			GenerateName: "cluster-",
			Labels:       map[string]string{"argocd.argoproj.io/secret-type": "cluster"},
		},
		StringData: map[string]string{"name": entry.Name, "server": entry.Server, "config": string(config)},
	}, metav1.CreateOptions{})
	return err
}

func (d direct) create(ctx context.Context, app *manifest) error {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(app)
	if err != nil {
		return err
	}
	_, err = d.apps.client.Create(ctx, &unstructured.Unstructured{Object: fields}, metav1.CreateOptions{})
	return err
}

func (d direct) update(ctx context.Context, name string, spec applicationSpec) error {
	text, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	patch := `[{"op":"replace","path":"/spec","value":` + string(text) + `}]`
	_, err = d.apps.client.Patch(ctx, name, types.JSONPatchType, []byte(patch), metav1.PatchOptions{})
	return err
}

// syncOperation is what argocd-server writes into an Application's `operation.sync`.
type syncOperation struct {
	Revision    string        `json:"revision"`
	Prune       bool          `json:"prune"`
	DryRun      bool          `json:"dryRun"`
	Resources   []resourceRef `json:"resources,omitempty"`
	SyncOptions []string      `json:"syncOptions,omitempty"`
	Strategy    syncStrategy  `json:"syncStrategy"`
}

func (d direct) sync(ctx context.Context, name string, request syncRequest) error {
	app := d.apps.get(name)
	switch {
	case app == nil:
		return errNoApplication
	case app.Metadata.DeletionTimestamp != nil:
		return &refusalError{"the Application is being deleted"}
	}
	operation := syncOperation{
		Revision:  app.Spec.Source.TargetRevision,
		Prune:     request.Prune,
		DryRun:    request.DryRun,
		Resources: request.Resources,
	}
	operation.SyncOptions = app.Spec.SyncPolicy.SyncOptions
	text, err := json.Marshal(operation)
	if err != nil {
		return err
	}
	return d.apps.merge(ctx, name, `{"operation":{"sync":`+string(text)+`},"status":{"operationState":null}}`)
}

func (direct) rollback(context.Context, string, int, bool) error { return errors.ErrUnsupported }

func (d direct) terminate(ctx context.Context, name string) error {
	// The test makes the patch fail if the operation has ended meanwhile.
	const patch = `[{"op":"test","path":"/status/operationState/phase","value":"Running"},` +
		`{"op":"replace","path":"/status/operationState/phase","value":"Terminating"}]`
	_, err := d.apps.client.Patch(ctx, name, types.JSONPatchType, []byte(patch), metav1.PatchOptions{})
	if apierrors.IsInvalid(err) {
		return &refusalError{"no operation is running"}
	}
	return err
}

func (d direct) refresh(ctx context.Context, name string) (revision string, err error) {
	if err := d.apps.merge(ctx, name, `{"metadata":{"annotations":{"`+refreshAnnotation+`":"normal"}}}`); err != nil {
		return "", err
	}
	// The controller takes the annotation off when it has compared.
	err = kubeapi.Until(ctx, "the refresh", 3*time.Minute, func() error {
		app, err := d.apps.client.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return kubeapi.IgnoreNotFound(err)
		}
		if _, pending := app.GetAnnotations()[refreshAnnotation]; pending {
			return errors.New("the controller has not answered")
		}
		revision = app.GetResourceVersion()
		return nil
	})
	return revision, err
}

func (d direct) deleteWithCascade(ctx context.Context, name string) error {
	err := d.apps.merge(ctx, name, `{"metadata":{"finalizers":["resources-finalizer.argocd.argoproj.io"]}}`)
	if apierrors.IsNotFound(err) {
		return &refusalError{errNoApplication.Error()}
	} else if err != nil {
		return err
	}
	return d.apps.client.Delete(ctx, name, metav1.DeleteOptions{})
}

func (direct) tree(context.Context, string) ([]treeNode, error) { return nil, errors.ErrUnsupported }

func (direct) comparedStates(context.Context, string) ([]comparedState, error) {
	return nil, errors.ErrUnsupported
}
