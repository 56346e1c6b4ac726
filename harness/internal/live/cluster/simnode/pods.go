package simnode

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

const (
	// No real Pod starts or ends in the instant of its creation, and the engines' watches count on that.
	startDelay = 150 * time.Millisecond
	recheck    = 250 * time.Millisecond
)

func (n *Node) onPod(ctx context.Context, pod *corev1.Pod, gone bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	cancel, known := n.running[pod.UID]
	switch {
	case gone || pod.DeletionTimestamp != nil:
		if known {
			cancel()
			delete(n.running, pod.UID)
		}
		if grace := pod.DeletionGracePeriodSeconds; !gone && grace != nil && *grace > 0 {
			go n.finishDeletion(ctx, pod)
		}
	case !known:
		podCtx, cancel := context.WithCancel(ctx)
		n.running[pod.UID] = cancel
		go n.run(podCtx, pod)
	}
}

func (n *Node) finishDeletion(ctx context.Context, pod *corev1.Pod) {
	if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
		n.setStatus(ctx, pod, podState{phase: corev1.PodFailed, exitStatus: 137})
	}
	options := metav1.NewDeleteOptions(0)
	options.Preconditions = metav1.NewUIDPreconditions(string(pod.UID))
	keepTrying(ctx, func() error { return n.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, *options) })
}

func (n *Node) run(ctx context.Context, pod *corev1.Pod) {
	if !n.schedule(ctx, pod) {
		return
	}
	volumes := slices.Concat(kube.TokenNeeds(pod.Namespace, &pod.Spec), kube.VolumeNeeds(pod.Namespace, &pod.Spec))
	if kubeapi.Sleep(ctx, startDelay) != nil || !n.await(ctx, volumes) {
		return
	}

	n.runContainers(ctx, pod)
}
