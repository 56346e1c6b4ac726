package simnode

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyAJobEndsAPodThatRestartsOnFailure(t *testing.T) {
	job := []metav1.OwnerReference{{Kind: "Job", Name: "migrate", Controller: new(true)}}
	for _, example := range []struct {
		policy corev1.RestartPolicy
		owners []metav1.OwnerReference
		want   corev1.PodPhase
	}{
		{corev1.RestartPolicyNever, nil, corev1.PodFailed},
		{corev1.RestartPolicyOnFailure, job, corev1.PodFailed},
		{corev1.RestartPolicyOnFailure, nil, corev1.PodRunning},
	} {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{OwnerReferences: example.owners}, Spec: corev1.PodSpec{RestartPolicy: example.policy}}
		if got := stateAfterFailure(pod, 1, "by its command"); got.phase != example.want || got.ready {
			t.Errorf("%+v gives %+v", example, got)
		}
	}
}
