package simnode

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// SwitchConversionsOff keeps every CRD on the strategy None until ctx ends. No Pod runs that could answer a conversion webhook,
// and without an answer the engines and the garbage collector cannot list the kind.
func (n *Node) SwitchConversionsOff(ctx context.Context) {
	// Large CRDs are many times quicker to read in this form.
	config := rest.CopyConfig(n.config)
	config.ContentType = runtime.ContentTypeProtobuf
	api := apiextensionsclient.NewForConfigOrDie(config)
	follow(ctx, api.RESTClient(), kubeapi.CRDs.Resource, new(apiextensionsv1.CustomResourceDefinition), func(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, gone bool) {
		if conversion := crd.Spec.Conversion; !gone && conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter {
			go keepTrying(ctx, func() error { return switchOff(ctx, api.CustomResourceDefinitions(), crd.Name) })
		}
	})
}

func switchOff(ctx context.Context, client apiextensionsclient.CustomResourceDefinitionInterface, name string) error {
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
