// Package kubeapi applies, follows and waits for objects on an API server.
package kubeapi

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// CRDs is the resource of CustomResourceDefinitions.
var CRDs = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// Apply applies the objects in order. One that names no namespace goes into namespace.
func Apply(ctx context.Context, config *rest.Config, namespace string, objects []*unstructured.Unstructured) error {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(discovery.NewDiscoveryClientForConfigOrDie(config)))
	for _, original := range objects {
		object, kind := original.DeepCopy(), original.GroupVersionKind()
		var mapping *meta.RESTMapping
		// A CRD earlier in the list takes a moment to be served.
		err := Until(ctx, "the kind "+kind.Kind, 10*time.Second, func() (err error) {
			if mapping, err = mapper.RESTMapping(kind.GroupKind(), kind.Version); err != nil {
				mapper.Reset()
			}
			return err
		})
		if err != nil {
			return err
		}
		if mapping.Scope.Name() == meta.RESTScopeNameRoot {
			object.SetNamespace("")
		} else if object.GetNamespace() == "" {
			object.SetNamespace(namespace)
		}
		options := metav1.ApplyOptions{FieldManager: "hookdiff", Force: true}
		if _, err := client.Resource(mapping.Resource).Namespace(object.GetNamespace()).Apply(ctx, object.GetName(), object, options); err != nil {
			return fmt.Errorf("%s: %w", kube.RefOf(object), err)
		}
	}
	return nil
}

// IgnoreNotFound is for requests whose aim is met if the object is gone.
func IgnoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
