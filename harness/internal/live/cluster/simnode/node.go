// Package simnode stands in for what a cluster lacks: a scheduler and kubelet, a volume provisioner, a load balancer.
// It never runs a chart's commands.
package simnode

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

const nodeName = "simulated"

// Options say how much is simulated.
type Options struct {
	// Pods is true where there is no real node.
	Pods bool
	// FailJobs names the Jobs and Pods that fail, whatever they run.
	FailJobs []string
	// Expands lets the claims of the default class grow, as most clusters do. Those of kind cannot.
	Expands bool
}

// Node is the running simulation.
type Node struct {
	Options
	client kubernetes.Interface
	config *rest.Config
	// claiming is held from the look at a Pod's claims until it is bound.
	claiming sync.Mutex

	mu          sync.Mutex
	running     map[types.UID]context.CancelFunc
	assumptions map[string][]string
	// cells maps a namespace to the cell that uses it.
	cells map[string]*Cell
}

// Start simulates until ctx ends.
func Start(ctx context.Context, config *rest.Config, options Options) (*Node, error) {
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	n := &Node{Options: options, client: client, config: config,
		running: map[types.UID]context.CancelFunc{}, assumptions: map[string][]string{}, cells: map[string]*Cell{}}
	core := client.CoreV1().RESTClient()
	if options.Pods {
		if err := n.register(ctx); err != nil {
			return nil, err
		}
		follow(ctx, core, "pods", new(corev1.Pod), n.onPod)
	}
	follow(ctx, core, "persistentvolumeclaims", new(corev1.PersistentVolumeClaim), n.onClaim)
	n.followAddresses(ctx)
	return n, nil
}

type apiObject interface {
	metav1.Object
	runtime.Object
}

// follow calls handle for every state of every object, and once more with gone set.
func follow[T apiObject](ctx context.Context, client cache.Getter, resource string, example T, handle func(ctx context.Context, object T, gone bool)) {
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewFilteredListWatchFromClient(client, resource, metav1.NamespaceAll, func(*metav1.ListOptions) {}),
		ObjectType:    example,
		Handler:       handlers(func(object T, gone bool) { handle(ctx, object, gone) }),
	})
	go informer.RunWithContext(ctx)
}

func handlers[T apiObject](handle func(object T, gone bool)) cache.ResourceEventHandler {
	call := func(object any, gone bool) {
		// A deletion that happened while the watch was broken comes as a tombstone, with the last known state.
		if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
			object = tombstone.Obj
		}
		if typed, ok := object.(T); ok {
			handle(typed, gone)
		}
	}
	return cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { call(object, false) },
		UpdateFunc: func(_, object any) { call(object, false) },
		DeleteFunc: func(object any) { call(object, true) },
	}
}

// keepTrying repeats a write until it is done or has lost its point, as any controller does.
func keepTrying(ctx context.Context, write func() error) {
	_ = kubeapi.Until(ctx, "a write", time.Minute, func() error {
		err := write()
		if apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) || apierrors.IsInvalid(err) {
			return nil
		}
		return err
	})
}

func (n *Node) register(ctx context.Context) error {
	nodes := n.client.CoreV1().Nodes()
	labels := map[string]string{corev1.LabelHostname: nodeName, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
	_, err := nodes.Create(ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: nodeName, Labels: labels},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	// Admission taints every new node as not ready.
	_, untaintErr := nodes.Patch(ctx, nodeName, types.MergePatchType, []byte(`{"spec":{"taints":null}}`), metav1.PatchOptions{})
	firstConsumer := storagev1.VolumeBindingWaitForFirstConsumer
	_, classErr := n.client.StorageV1().StorageClasses().Create(ctx, &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: "standard", Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: provisioner, VolumeBindingMode: &firstConsumer, AllowVolumeExpansion: &n.Expands,
	}, metav1.CreateOptions{})
	return errors.Join(untaintErr, classErr)
}

func (n *Node) assume(namespace, sentence string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Contains(n.assumptions[namespace], sentence) {
		n.assumptions[namespace] = append(n.assumptions[namespace], sentence)
	}
}

// TakeAssumptions returns and forgets what was taken for granted in the namespaces.
func (n *Node) TakeAssumptions(namespaces []string) []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	var all []string
	for _, namespace := range namespaces {
		all = append(all, n.assumptions[namespace]...)
		delete(n.assumptions, namespace)
	}
	slices.Sort(all)
	return all
}
