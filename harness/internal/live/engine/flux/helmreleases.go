package flux

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

var helmReleaseResource = schema.GroupVersionResource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Resource: "helmreleases"}

// helmReleases follows the HelmReleases of one controller. It keeps every state, since a retry can overwrite a failure within a second.
type helmReleases struct {
	client dynamic.ResourceInterface
	mu     sync.Mutex
	// states ends with nil for one that is gone.
	states map[string][]*state
}

func followHelmReleases(ctx context.Context, client dynamic.ResourceInterface) *helmReleases {
	h := &helmReleases{client: client, states: map[string][]*state{}}
	kubeapi.Follow(ctx, client, func(name string, now *state) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.states[name] = append(h.states[name], now)
	})
	return h
}

// history returns the states so far, which are never changed afterwards.
func (h *helmReleases) history(name string) []*state {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clip(h.states[name])
}

// newest is nil for a HelmRelease that does not exist.
func (h *helmReleases) newest(name string) *state {
	states := h.history(name)
	if len(states) == 0 {
		return nil
	}
	return states[len(states)-1]
}

// save writes the spec and the annotations in one request, so that the controller never sees one without the other.
func (h *helmReleases) save(ctx context.Context, wanted manifest) error {
	if h.newest(wanted.Metadata.Name) == nil {
		text, err := json.Marshal(wanted)
		if err != nil {
			return err
		}
		object := new(unstructured.Unstructured)
		if err := object.UnmarshalJSON(text); err != nil {
			return err
		}
		_, err = h.client.Create(ctx, object, metav1.CreateOptions{})
		return err
	}
	specText, specErr := json.Marshal(wanted.Spec)
	annotations, annotationsErr := json.Marshal(wanted.Metadata.Annotations)
	if err := errors.Join(specErr, annotationsErr); err != nil {
		return err
	}
	replace := fmt.Appendf(nil, `[{"op":"replace","path":"/spec","value":%s},{"op":"replace","path":"/metadata/annotations","value":%s}]`, specText, annotations)
	_, err := h.client.Patch(ctx, wanted.Metadata.Name, types.JSONPatchType, replace, metav1.PatchOptions{})
	return err
}

// merge applies a JSON merge patch to a HelmRelease, if that is still there.
func (h *helmReleases) merge(ctx context.Context, name, patch string) error {
	_, err := h.client.Patch(ctx, name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	return kubeapi.IgnoreNotFound(err)
}

func (h *helmReleases) delete(ctx context.Context, name string) error {
	return kubeapi.IgnoreNotFound(h.client.Delete(ctx, name, metav1.DeleteOptions{}))
}
