package simnode

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// FailOnce lets the next Job or Pod of that name fail, and not one that is made after it. end reports whether there was one.
func (c *Cell) FailOnce(job trace.Ref) (end func() (fired bool, err error)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.doomed, c.doomedUID = job, ""
	return func() (bool, error) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.doomed = trace.Ref{}
		return c.doomedUID != "", nil
	}
}

func (c *Cell) isDoomed(pod *corev1.Pod) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if workload(pod) != c.doomed {
		return false
	}
	uid := pod.UID
	if job := metav1.GetControllerOf(pod); job != nil {
		uid = job.UID
	}
	c.doomedUID = cmp.Or(c.doomedUID, uid)
	return c.doomedUID == uid
}
