package simnode

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/storage/volume"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// provisioner is also named in the storage class of fixtures/node-image.
const provisioner = "hookdiff.dev/local"

// fittingVolume asks for no node, since this one stands for every node of the user's cluster.
func (n *Node) fittingVolume(ctx context.Context, claim *corev1.PersistentVolumeClaim) (*corev1.PersistentVolume, error) {
	list, err := n.client.CoreV1().PersistentVolumes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	var candidates []*corev1.PersistentVolume
	for i := range list.Items {
		if volume.CheckAccessModes(claim, &list.Items[i]) {
			candidates = append(candidates, &list.Items[i])
		}
	}
	return volume.FindMatchingVolume(claim, candidates, nil, nil, false, true)
}

func (n *Node) onClaim(ctx context.Context, claim *corev1.PersistentVolumeClaim, gone bool) {
	if gone || claim.DeletionTimestamp != nil {
		return
	}
	// The volume controller names a provisioner once the claim may be served.
	asked := claim.Annotations[volume.AnnStorageProvisioner]
	users := n.cellIn(claim.Namespace).Chart
	switch {
	case claim.Spec.VolumeName == "" && asked == provisioner:
		go n.provide(ctx, claim)
	case !n.Pods || users == nil:
	case claim.Status.Phase == corev1.ClaimBound:
		go n.expand(ctx, claim)
	case n.isLeftToTheCluster(ctx, claim, users):
		n.assume(claim.Namespace, fmt.Sprintf("PersistentVolumeClaim/%s was assumed to get a volume", claim.Name))
		go n.provide(ctx, claim)
	}
}

// isLeftToTheCluster is true for a claim that waits for a volume, a class or a provisioner that only the user's cluster has.
func (n *Node) isLeftToTheCluster(ctx context.Context, claim *corev1.PersistentVolumeClaim, users *UsersChart) bool {
	if name := claim.Spec.VolumeName; name != "" {
		_, err := n.client.CoreV1().PersistentVolumes().Get(ctx, name, metav1.GetOptions{})
		return apierrors.IsNotFound(err) && !users.Declared[trace.Ref{Kind: "PersistentVolume", Name: name}]
	}
	if fitting, _ := n.fittingVolume(ctx, claim); fitting != nil {
		return false
	}
	class := volume.GetPersistentVolumeClaimClass(claim)
	lacksClass := !n.cellIn(claim.Namespace).bringsStorage(claim) && n.lacksClass(ctx, class)
	if lacksClass && class != "" {
		n.standInForClass(ctx, class)
	}
	return lacksClass || claim.Annotations[volume.AnnStorageProvisioner] != "" || claim.Annotations[volume.AnnSelectedNode] != ""
}

func (n *Node) provide(ctx context.Context, claim *corev1.PersistentVolumeClaim) {
	directory := corev1.HostPathDirectoryOrCreate
	provided := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: cmp.Or(claim.Spec.VolumeName, "pvc-"+string(claim.UID))},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:         claim.Spec.Resources.Requests,
			AccessModes:      claim.Spec.AccessModes,
			VolumeMode:       claim.Spec.VolumeMode,
			StorageClassName: volume.GetPersistentVolumeClaimClass(claim),
			ClaimRef:         &corev1.ObjectReference{Kind: "PersistentVolumeClaim", Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				HostPath: &corev1.HostPathVolumeSource{Path: "/var/hookdiff/" + string(claim.UID), Type: &directory},
			},
		},
	}
	keepTrying(ctx, func() error {
		_, err := n.client.CoreV1().PersistentVolumes().Create(ctx, provided, metav1.CreateOptions{})
		return err
	})
}

// expand does what a driver's resizer would, for a claim that asks for more than it has.
func (n *Node) expand(ctx context.Context, claim *corev1.PersistentVolumeClaim) {
	wanted := claim.Spec.Resources.Requests.Storage()
	if wanted.Cmp(*claim.Status.Capacity.Storage()) <= 0 {
		return
	}
	n.assume(claim.Namespace, fmt.Sprintf("PersistentVolumeClaim/%s was assumed to have a storage class that can expand it", claim.Name))
	keepTrying(ctx, func() error {
		core, capacity := n.client.CoreV1(), fmt.Sprintf(`{"capacity":{"storage":%q}}`, wanted)
		_, volumeErr := core.PersistentVolumes().Patch(ctx, claim.Spec.VolumeName, types.MergePatchType, []byte(`{"spec":`+capacity+`}`), metav1.PatchOptions{})
		_, claimErr := core.PersistentVolumeClaims(claim.Namespace).Patch(ctx, claim.Name, types.MergePatchType, []byte(`{"status":`+capacity+`}`), metav1.PatchOptions{}, "status")
		return cmp.Or(volumeErr, claimErr)
	})
}

func (n *Node) lacksClass(ctx context.Context, class string) bool {
	if class == "" {
		return true
	}
	_, err := n.client.StorageV1().StorageClasses().Get(ctx, class, metav1.GetOptions{})
	return apierrors.IsNotFound(err)
}

// standInProvisioner marks the classes that stand in for those of the user's cluster.
const standInProvisioner = "hookdiff.dev/stand-in"

// standInForClass makes the class if there is none, since the API server lets a claim grow only if its class says that it may.
func (n *Node) standInForClass(ctx context.Context, name string) {
	class := &storagev1.StorageClass{
		ObjectMeta:           metav1.ObjectMeta{Name: name, Labels: map[string]string{cluster.ControlLabel: "true"}},
		Provisioner:          standInProvisioner,
		AllowVolumeExpansion: new(true),
	}
	keepTrying(ctx, func() error {
		_, err := n.client.StorageV1().StorageClasses().Create(ctx, class, metav1.CreateOptions{})
		return err
	})
}

// RemoveStandIns clears the way for a chart that brings such a class itself, or looks for one. It leaves them while any cell is on the node.
func (n *Node) RemoveStandIns(ctx context.Context) error {
	n.mu.Lock()
	isInUse := len(n.cells) > 0
	n.mu.Unlock()
	if isInUse {
		return nil
	}
	return n.client.StorageV1().StorageClasses().DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: cluster.ControlLabel})
}
