package simnode

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func TestADeletionThatAWatchMissedIsStillHandled(t *testing.T) {
	pod := new(corev1.Pod)
	var gone []*corev1.Pod
	events := handlers(func(pod *corev1.Pod, isGone bool) {
		if isGone {
			gone = append(gone, pod)
		}
	})
	events.OnAdd(pod, false)
	events.OnDelete(cache.DeletedFinalStateUnknown{Key: "ns/pod", Obj: pod})
	if len(gone) != 1 || gone[0] != pod {
		t.Errorf("got %v", gone)
	}
}
