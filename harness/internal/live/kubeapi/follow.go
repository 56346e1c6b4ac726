package kubeapi

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
)

// Follow hands each state of the client's objects to see, in order, until ctx ends. The state of one that is gone is nil.
func Follow[T any](ctx context.Context, client dynamic.ResourceInterface, see func(name string, state *T)) {
	update := func(object any) {
		name, nameErr := cache.DeletionHandlingObjectToName(object)
		data, err := json.Marshal(object)
		if state := new(T); nameErr == nil && err == nil && json.Unmarshal(data, state) == nil {
			see(name.Name, state)
		}
	}
	remove := func(object any) {
		if name, err := cache.DeletionHandlingObjectToName(object); err == nil {
			see(name.Name, nil)
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return client.List(ctx, options)
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return client.Watch(ctx, options)
			},
		},
		ObjectType: new(unstructured.Unstructured),
		Handler:    cache.ResourceEventHandlerFuncs{AddFunc: update, UpdateFunc: func(_, object any) { update(object) }, DeleteFunc: remove},
	})
	go informer.RunWithContext(ctx)
}
