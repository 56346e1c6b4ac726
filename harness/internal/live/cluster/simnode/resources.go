package simnode

import (
	"context"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
)

// Observe does for the cell's custom resources the least that any operator does, until ctx ends. It says in a status that has
// an observedGeneration that it has seen the spec, and lets go of an Application, since that is a release with a row of its own.
func Observe(ctx context.Context, admin *rest.Config, cell *Cell) {
	client, seen := dynamic.NewForConfigOrDie(admin), map[string]record.Revision{}
	for kubeapi.Sleep(ctx, 200*time.Millisecond) == nil {
		for _, live := range cell.Live() {
			if live.Custom && seen[live.UID] != live.Revision && observe(ctx, client.Resource(live.Resource).Namespace(live.Namespace), live) == nil {
				seen[live.UID] = live.Revision
			}
		}
	}
}

func observe(ctx context.Context, resource dynamic.ResourceInterface, live record.Live) error {
	if live.Deleting && live.Group == "argoproj.io" && strings.HasPrefix(live.Kind, "App") {
		_, err := resource.Patch(ctx, live.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
		return err
	}
	object, err := resource.Get(ctx, live.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	observed, isSet, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	if !isSet || observed == object.GetGeneration() {
		return nil
	}
	patch := fmt.Appendf(nil, `{"status":{"observedGeneration":%d}}`, object.GetGeneration())
	_, err = resource.Patch(ctx, live.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	return kubeapi.IgnoreNotFound(err)
}
