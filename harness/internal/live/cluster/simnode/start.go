package simnode

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/podscript"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// start waits until a kubelet could start all the containers. It tries each by itself, so one may make what another needs.
func (n *Node) start(ctx context.Context, pod *corev1.Pod, containers ...corev1.Container) bool {
	waiting := slices.Clone(containers)
	return until(ctx, func() bool {
		waiting = slices.DeleteFunc(waiting, func(container corev1.Container) bool { return n.startOne(ctx, pod, container) })
		return len(waiting) == 0
	})
}

func (n *Node) startOne(ctx context.Context, pod *corev1.Pod, container corev1.Container) bool {
	if !n.allMet(ctx, kube.VariableNeeds(pod.Namespace, container)) {
		return false
	}
	if why := cmp.Or(rootRefusal(pod, container), n.binaryRefusal(ctx, pod, container)); why != "" {
		n.holdBack(ctx, pod, why)
		return false
	}
	if _, understood := podscript.Read(container); !understood {
		n.noteMakers(ctx, pod)
	}
	return true
}

func (n *Node) holdBack(ctx context.Context, pod *corev1.Pod, why string) {
	n.setStatus(ctx, pod, podState{phase: corev1.PodPending, reason: trace.SimulatedRefusal, message: why})
}

// rootRefusal goes by the Pod's spec alone. A kubelet would read the image's user too.
func rootRefusal(pod *corev1.Pod, container corev1.Container) string {
	shared := cmp.Or(pod.Spec.SecurityContext, new(corev1.PodSecurityContext))
	own := cmp.Or(container.SecurityContext, new(corev1.SecurityContext))
	nonRoot, user := cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot), cmp.Or(own.RunAsUser, shared.RunAsUser)
	if nonRoot == nil || !*nonRoot || user == nil || *user != 0 {
		return ""
	}
	return fmt.Sprintf("the container %s has both runAsUser: 0 and runAsNonRoot: true", container.Name)
}

// binaryRefusal is for a variable whose key a ConfigMap has only in binaryData, which a kubelet reads for volumes alone.
func (n *Node) binaryRefusal(ctx context.Context, pod *corev1.Pod, container corev1.Container) string {
	for _, need := range kube.VariableNeeds(pod.Namespace, container) {
		if need.Kind != "ConfigMap" || need.Key == "" {
			continue
		}
		config, err := n.client.CoreV1().ConfigMaps(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		if err == nil && has(config.BinaryData, need.Key) {
			return fmt.Sprintf("the container %s takes a variable from the key %s of %s, which is in binaryData", container.Name, need.Key, need.Ref)
		}
	}
	return ""
}
