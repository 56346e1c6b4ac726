package simnode

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/storage/volume"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// schedule binds the Pod to the node once all its claims exist, are bound, and are free. It returns false if the Pod goes first.
func (n *Node) schedule(ctx context.Context, pod *corev1.Pod) bool {
	needs := kube.ClaimNeeds(pod.Namespace, pod.Name, &pod.Spec)
	return until(ctx, func() bool { return n.allMet(ctx, needs) && n.tryToBind(ctx, pod, needs) })
}

func (n *Node) tryToBind(ctx context.Context, pod *corev1.Pod, needs []trace.Need) bool {
	if len(needs) > 0 {
		// Two Pods would otherwise both find a claim free that only one may have.
		n.claiming.Lock()
		defer n.claiming.Unlock()
	}
	if !n.bindClaims(ctx, pod, needs) {
		return false
	}
	if pod.Spec.NodeName == "" {
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: corev1.ObjectReference{Kind: "Node", Name: nodeName}}
		keepTrying(ctx, func() error { return n.client.CoreV1().Pods(pod.Namespace).Bind(ctx, binding, metav1.CreateOptions{}) })
	}
	return true
}

// bindClaims reports whether the Pod can have all its claims now.
func (n *Node) bindClaims(ctx context.Context, pod *corev1.Pod, needs []trace.Need) bool {
	areReady := true
	for _, need := range needs {
		claim, err := n.client.CoreV1().PersistentVolumeClaims(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		switch {
		case err != nil:
			areReady = areReady && n.assumeMet(need)
		case claim.Status.Phase != corev1.ClaimBound:
			n.findVolume(ctx, claim)
			areReady = false
		case n.isTakenByAnother(ctx, pod, claim):
			n.holdBack(ctx, pod, fmt.Sprintf("another Pod has PersistentVolumeClaim/%s, whose access mode is ReadWriteOncePod", claim.Name))
			areReady = false
		}
	}
	return areReady
}

func (n *Node) isTakenByAnother(ctx context.Context, pod *corev1.Pod, claim *corev1.PersistentVolumeClaim) bool {
	if !slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteOncePod) {
		return false
	}
	pods, err := n.client.CoreV1().Pods(pod.Namespace).List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + nodeName})
	return err == nil && slices.ContainsFunc(pods.Items, func(other corev1.Pod) bool {
		hasEnded := other.Status.Phase == corev1.PodSucceeded || other.Status.Phase == corev1.PodFailed || other.DeletionTimestamp != nil
		isClaim := func(need trace.Need) bool { return need.Name == claim.Name }
		return other.UID != pod.UID && !hasEnded && slices.ContainsFunc(kube.ClaimNeeds(other.Namespace, other.Name, &other.Spec), isClaim)
	})
}

// findVolume reserves a volume that fits, and else asks for a new one on this node, if the claim's class can make one.
// A failure shows as a claim that is still not bound, and the next look tries again.
func (n *Node) findVolume(ctx context.Context, claim *corev1.PersistentVolumeClaim) {
	if claim.Annotations[volume.AnnSelectedNode] != "" || claim.Spec.VolumeName != "" {
		return
	}
	fitting, err := n.fittingVolume(ctx, claim)
	switch {
	case err != nil:
	case fitting != nil:
		if reserved, changed, err := volume.GetBindVolumeToClaim(fitting, claim); err == nil && changed {
			_, _ = n.client.CoreV1().PersistentVolumes().Update(ctx, reserved, metav1.UpdateOptions{FieldManager: "kube-scheduler"})
		}
	case !n.cellIn(claim.Namespace).bringsStorage(claim) || n.canProvision(ctx, claim):
		patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, volume.AnnSelectedNode, nodeName)
		_, _ = n.client.CoreV1().PersistentVolumeClaims(claim.Namespace).Patch(ctx, claim.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	}
}

func (n *Node) canProvision(ctx context.Context, claim *corev1.PersistentVolumeClaim) bool {
	class, err := n.client.StorageV1().StorageClasses().Get(ctx, volume.GetPersistentVolumeClaimClass(claim), metav1.GetOptions{})
	return err == nil && class.Provisioner != volume.NotSupportedProvisioner
}
