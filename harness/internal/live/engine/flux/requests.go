package flux

import (
	"encoding/json"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// These are the parts of a HelmRelease that we write. Flux's own types would pin our Kubernetes libraries to one release's.

type manifest struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Spec       releaseSpec       `json:"spec"`
}

type releaseSpec struct {
	place
	Interval       string          `json:"interval"`
	Timeout        string          `json:"timeout"`
	Values         json.RawMessage `json:"values,omitempty"`
	ValuesFrom     []reference     `json:"valuesFrom,omitempty"`
	Install        action          `json:"install,omitzero"`
	Upgrade        action          `json:"upgrade,omitzero"`
	Test           *test           `json:"test,omitempty"`
	DriftDetection *driftDetection `json:"driftDetection,omitempty"`
	Rollback       action          `json:"rollback,omitzero"`
	Uninstall      action          `json:"uninstall,omitzero"`
	PostRenderers  []postRenderer  `json:"postRenderers,omitempty"`
	HealthChecks   []healthCheck   `json:"healthCheckExprs,omitempty"`
	// written is the user's own spec, if there is one.
	written json.RawMessage
}

// place is where a release's chart comes from, and where it goes.
type place struct {
	ChartRef         reference   `json:"chartRef"`
	ReleaseName      string      `json:"releaseName"`
	TargetNamespace  string      `json:"targetNamespace"`
	StorageNamespace string      `json:"storageNamespace"`
	KubeConfig       *kubeConfig `json:"kubeConfig,omitempty"`
	ServiceAccount   string      `json:"serviceAccountName,omitempty"`
}

type reference struct {
	Kind       string `json:"kind,omitempty"`
	Name       string `json:"name"`
	ValuesKey  string `json:"valuesKey,omitempty"`
	TargetPath string `json:"targetPath,omitempty"`
}

type kubeConfig struct {
	SecretRef reference `json:"secretRef"`
}

type action struct {
	Timeout                 string       `json:"timeout,omitempty"`
	DisableHooks            bool         `json:"disableHooks,omitempty"`
	DisableWait             bool         `json:"disableWait,omitempty"`
	DisableSchemaValidation bool         `json:"disableSchemaValidation,omitempty"`
	CRDs                    string       `json:"crds,omitempty"`
	Strategy                *strategy    `json:"strategy,omitempty"`
	Remediation             *remediation `json:"remediation,omitempty"`
}

type strategy struct {
	Name          string `json:"name"`
	RetryInterval string `json:"retryInterval,omitempty"`
}

type remediation struct {
	Retries              int  `json:"retries"`
	RemediateLastFailure bool `json:"remediateLastFailure"`
}

type test struct {
	Timeout string `json:"timeout,omitempty"`
	Enable  bool   `json:"enable"`
}

type driftDetection struct {
	Mode string `json:"mode"`
}

type postRenderer struct {
	Kustomize struct {
		Patches []patch `json:"patches"`
	} `json:"kustomize"`
}

type patch struct {
	Patch string `json:"patch"`
}

const (
	requestedAt = "reconcile.fluxcd.io/requestedAt"
	forceAt     = "reconcile.fluxcd.io/forceAt"
	finalizer   = "finalizers.fluxcd.io"
	// interval is too long to pass, so that the controller acts only when a step asks it to.
	interval = 24 * time.Hour
)

func newPlace(helmChart, release, namespace string) place {
	return place{
		ChartRef:         reference{Kind: "HelmChart", Name: helmChart},
		ReleaseName:      release,
		TargetNamespace:  namespace,
		StorageNamespace: namespace,
	}
}

func newAction(options spec.HelmOptions) action {
	return action{DisableHooks: options.NoHooks, DisableWait: !spec.Chosen(options.Wait, true)}
}

func deployAction(request engine.Request) action {
	deploy := newAction(request.Helm)
	deploy.DisableSchemaValidation = request.SkipSchema
	// A HelmRelease of the user's has these switches itself.
	if request.HelmRelease.Spec == nil {
		deploy.DisableSchemaValidation = request.SkipSchema || request.Values.SkipSchema
		if request.Values.SkipCRDs {
			deploy.CRDs = "Skip"
		}
	}
	if spec.Chosen(request.Helm.Atomic, false) {
		deploy.Remediation = &remediation{RemediateLastFailure: true}
	}
	return deploy
}

// releasesAnew is false for the steps that work on the release as it is.
func releasesAnew(request engine.Request) bool {
	return request.Op.Deploys() && !request.Flux.CorrectDrift
}

// newManifest is the HelmRelease that a step wants, in a run and in reproduce.sh alike. The controller writes token into its status when it is done.
func newManifest(request engine.Request, at place, timeout, token string) (manifest, error) {
	values, err := request.Values.JSON()
	wanted := releaseSpec{
		place:    at,
		Interval: interval.String(),
		Timeout:  timeout,
		Values:   values,
		Install:  deployAction(request),
		Upgrade:  deployAction(request),
	}
	if request.Op == trace.Test {
		wanted.Test = &test{Enable: true}
	}
	if request.Flux.CorrectDrift {
		wanted.DriftDetection = &driftDetection{Mode: "enabled"}
	}
	for _, text := range request.Flux.Patches {
		var renderer postRenderer
		renderer.Kustomize.Patches = []patch{{Patch: text}}
		wanted.PostRenderers = append(wanted.PostRenderers, renderer)
	}
	annotations := map[string]string{requestedAt: token}
	if releasesAnew(request) {
		// Flux upgrades for a new chart version or new values, and not for changed files.
		annotations[forceAt] = token
	}
	return manifest{
		APIVersion: helmReleaseResource.GroupVersion().String(),
		Kind:       "HelmRelease",
		// Without its finalizer the controller's first look would only add that, and count the token as handled.
		Metadata: metav1.ObjectMeta{Name: at.ReleaseName, Annotations: annotations, Finalizers: []string{finalizer}},
		Spec:     wanted,
	}, err
}

// onRelease is the request of a step that works on what an earlier one deployed. With other values or patches Flux would upgrade first.
func onRelease(request, deployed engine.Request) engine.Request {
	request.Values = deployed.Values
	request.Flux.Patches = deployed.Flux.Patches
	return request
}

// uninstallPatch is "" for Flux's defaults. Any change of the spec makes it try a failed release again, so none is made without need.
func uninstallPatch(options spec.HelmOptions) string {
	uninstall := newAction(options)
	if !uninstall.DisableHooks && !uninstall.DisableWait {
		return ""
	}
	// A struct of flags always has a JSON form.
	text, _ := json.Marshal(uninstall)
	return `{"spec":{"uninstall":` + string(text) + `}}`
}

func describe(request engine.Request) string {
	var words []string
	switch {
	case request.Op == trace.Uninstall:
		words = []string{"deletion of the HelmRelease"}
	case request.Op == trace.Test:
		words = []string{"reconciliation with tests enabled"}
	case request.Flux.CorrectDrift:
		words = []string{"reconciliation with drift detection"}
	default:
		words = []string{"new chart, then forced reconciliation"}
	}
	chosen := newAction(request.Helm)
	if chosen.DisableHooks {
		words = append(words, "disableHooks")
	}
	if chosen.DisableWait {
		words = append(words, "disableWait")
	}
	if spec.Chosen(request.Helm.Atomic, false) {
		words = append(words, "remediateLastFailure")
	}
	if len(request.Flux.Patches) > 0 {
		words = append(words, "postRenderers")
	}
	return strings.Join(words, ", ")
}
