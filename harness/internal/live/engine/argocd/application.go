package argocd

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// These are the parts of Argo CD's Application that we use. Its own types would pin our Kubernetes libraries to one release's.

type applicationSpec struct {
	Project     string      `json:"project"`
	Source      source      `json:"source"`
	Destination destination `json:"destination"`
	spec.ApplicationSpec
	// written is the user's own spec, if there is one.
	written json.RawMessage
}

// replacedFields are those of the user's spec. docs/repositories.md lists them.
var replacedFields = []string{"project", "source", "sources", "sourceHydrator", "destination", "syncPolicy.automated", "syncPolicy.retry"}

func (s applicationSpec) MarshalJSON() ([]byte, error) {
	type plain applicationSpec
	return engine.Overlay(s.written, replacedFields, plain(s))
}

type source struct {
	RepoURL        string          `json:"repoURL"`
	Path           string          `json:"path"`
	TargetRevision string          `json:"targetRevision"`
	Helm           spec.HelmSource `json:"helm"`
}

type destination struct {
	Server    string `json:"server"`
	Namespace string `json:"namespace"`
}

type resourceRef struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// comparedResource is an entry of status.resources. A hook has no Status.
type comparedResource struct {
	resourceRef
	Status string
}

// manifest is an Application as a user writes it.
type manifest struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Spec       applicationSpec   `json:"spec"`
}

func newManifest(name string, spec applicationSpec) *manifest {
	return &manifest{APIVersion: "argoproj.io/v1alpha1", Kind: "Application", Metadata: metav1.ObjectMeta{Name: name}, Spec: spec}
}

var errNoApplication = errors.New("the Application does not exist")

type application struct {
	Metadata  metav1.ObjectMeta `json:"metadata"`
	Spec      applicationSpec   `json:"spec"`
	Operation *struct{}         `json:"operation"`
	Status    struct {
		Sync struct {
			Status     string
			ComparedTo struct{ Source source }
		}
		Conditions     []struct{ Type, Message string }
		History        []struct{ ID int }
		Resources      []comparedResource
		OperationState struct {
			Phase, Message string
			SyncResult     struct {
				Revision  string
				Resources []struct {
					resourceRef
					Status, HookPhase, Message string
				}
			}
		}
	}

	// operations counts the operations that have been asked for.
	operations int
}

func (a *application) operating() bool {
	phase := a.Status.OperationState.Phase
	return a.Operation != nil || phase == "Running" || phase == "Terminating"
}

func (a *application) condition(kind string) string {
	for _, condition := range a.Status.Conditions {
		if condition.Type == kind {
			return condition.Message
		}
	}
	return ""
}

var exclusion = regexp.MustCompile(`^Resource \S*/(\S+) (.+) is excluded in the settings$`)

// excluded lists the chart's objects that Argo CD's settings keep it from applying. It does not name their namespace.
func (a *application) excluded() []trace.Ref {
	var refs []trace.Ref
	for _, condition := range a.Status.Conditions {
		match := exclusion.FindStringSubmatch(condition.Message)
		if condition.Type == "ExcludedResourceWarning" && match != nil {
			refs = append(refs, trace.Ref{Kind: match[1], Name: match[2]})
		}
	}
	return refs
}

// applications follows every Application of one Argo CD on one watch.
type applications struct {
	client dynamic.ResourceInterface

	mu     sync.Mutex
	byName map[string]*application
}

func watchApplications(ctx context.Context, config *rest.Config, namespace string) (*applications, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	resource := schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "applications"}
	apps := &applications{client: client.Resource(resource).Namespace(namespace), byName: map[string]*application{}}
	kubeapi.Follow(ctx, apps.client, apps.update)
	return apps, nil
}

func (a *applications) update(name string, app *application) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if app == nil {
		delete(a.byName, name)
		return
	}
	old := a.byName[name]
	if old != nil {
		app.operations = old.operations
	}
	if app.Operation != nil && (old == nil || old.Operation == nil) {
		app.operations++
	}
	a.byName[name] = app
}

// merge applies a JSON merge patch to the Application.
func (a *applications) merge(ctx context.Context, name, patch string) error {
	_, err := a.client.Patch(ctx, name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	return err
}

// get returns the newest state, which is never changed afterwards, or nil.
func (a *applications) get(name string) *application {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byName[name]
}
