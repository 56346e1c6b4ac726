package simnode

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// definition is what we read of a CRD.
type definition struct {
	Spec struct {
		Conversion struct{ Strategy string }
	}
}

// SwitchConversionsOff keeps every CRD on the strategy None until ctx ends. No Pod runs that could answer a conversion webhook,
// and without an answer the engines and the garbage collector cannot list the kind.
func (n *Node) SwitchConversionsOff(ctx context.Context) {
	client := dynamic.NewForConfigOrDie(n.config).Resource(kubeapi.CRDs)
	kubeapi.Follow(ctx, client, func(name string, crd *definition) {
		if crd != nil && crd.Spec.Conversion.Strategy == "Webhook" {
			go keepTrying(ctx, func() error { return switchOff(ctx, client, name) })
		}
	})
}

func switchOff(ctx context.Context, client dynamic.ResourceInterface, name string) error {
	const manager = "simulated-node"
	off := []byte(`{"spec":{"conversion":{"strategy":"None","webhook":null}}}`)
	crd, err := client.Patch(ctx, name, types.MergePatchType, off, metav1.PatchOptions{FieldManager: manager})
	if err != nil {
		return err
	}
	// As the field's owner we would make an engine's next server-side apply fail with a conflict.
	owners, err := json.Marshal(slices.DeleteFunc(crd.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool { return e.Manager == manager }))
	if err != nil {
		return err
	}
	_, err = client.Patch(ctx, name, types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"managedFields":%s}}`, owners), metav1.PatchOptions{})
	return err
}
