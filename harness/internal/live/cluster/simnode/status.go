package simnode

import (
	"context"
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// podState is what the node reports of a Pod.
type podState struct {
	phase           corev1.PodPhase
	ready           bool
	exitStatus      int
	reason, message string
	// age dates the report back.
	age time.Duration
}

func (s podState) status(pod *corev1.Pod) corev1.PodStatus {
	at := metav1.NewTime(time.Now().Add(-s.age))
	ready := corev1.ConditionFalse
	if s.ready {
		ready = corev1.ConditionTrue
	}
	status := corev1.PodStatus{Phase: s.phase, Reason: s.reason, Message: s.message, StartTime: &at}
	for _, condition := range []corev1.PodConditionType{corev1.PodReady, corev1.ContainersReady} {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: condition, Status: ready, LastTransitionTime: at})
	}
	state := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: at}}
	if s.phase == corev1.PodPending {
		state = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "PodInitializing"}}
	} else if s.phase != corev1.PodRunning {
		state = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: int32(s.exitStatus), StartedAt: at, FinishedAt: at}}
	}
	for _, container := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{Name: container.Name, Image: container.Image, Ready: s.ready, State: state})
	}
	return status
}

func (n *Node) setStatus(ctx context.Context, pod *corev1.Pod, state podState) {
	// The UID makes the patch fail on a new Pod of the same name.
	patch, err := json.Marshal(struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   corev1.PodStatus  `json:"status"`
	}{metav1.ObjectMeta{UID: pod.UID}, state.status(pod)})
	if err != nil {
		return
	}
	keepTrying(ctx, func() error {
		_, err := n.client.CoreV1().Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		return err
	})
}
