package simnode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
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
		n.setStatus(ctx, pod, corev1.PodFailed, 137, "")
	}
	options := metav1.NewDeleteOptions(0)
	options.Preconditions = metav1.NewUIDPreconditions(string(pod.UID))
	insist(ctx, func() error { return n.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, *options) })
}

func (n *Node) run(ctx context.Context, pod *corev1.Pod) {
	claims, others := []trace.Need{}, kube.TokenNeeds(pod.Namespace, &pod.Spec)
	for _, need := range kube.PodNeeds(pod.Namespace, &pod.Spec) {
		if need.Kind == "PersistentVolumeClaim" {
			claims = append(claims, need)
		} else {
			others = append(others, need)
		}
	}
	if !n.await(ctx, claims) {
		return
	}
	if pod.Spec.NodeName == "" {
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: corev1.ObjectReference{Kind: "Node", Name: nodeName}}
		insist(ctx, func() error { return n.client.CoreV1().Pods(pod.Namespace).Bind(ctx, binding, metav1.CreateOptions{}) })
	}
	if kube.Sleep(ctx, startDelay) != nil || !n.await(ctx, others) {
		return
	}

	plans, understood := readPlans(pod)
	if !understood {
		n.assumeSuccess(ctx, pod)
	}
	if pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		n.setStatus(ctx, pod, corev1.PodRunning, 0, "")
		return
	}
	if slices.ContainsFunc(slices.Concat(plans...), func(step instruction) bool { return step.sleep > 0 }) {
		n.setStatus(ctx, pod, corev1.PodRunning, 0, "")
	}
	// A container takes a moment more to start than its volumes do.
	if kube.Sleep(ctx, startDelay) != nil {
		return
	}
	status, why := 0, "its command"
	for _, p := range plans {
		status = cmp.Or(status, p.follow(func(step instruction) bool { return n.perform(ctx, pod, step) }))
	}
	if slices.Contains(n.FailJobs, workload(pod).Name) {
		status, why = 1, "--fail-job"
	}
	if ctx.Err() != nil {
		return
	}
	if status == 0 {
		n.setStatus(ctx, pod, corev1.PodSucceeded, 0, "")
	} else {
		n.setStatus(ctx, pod, corev1.PodFailed, status, fmt.Sprintf("simulated: exit status %d, by %s", status, why))
	}
}

func readPlans(pod *corev1.Pod) (plans []plan, understood bool) {
	understood = true
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		p, ok := readPlan(container)
		if understood = understood && ok; ok {
			plans = append(plans, p)
		}
	}
	return plans, understood
}

func (n *Node) perform(ctx context.Context, pod *corev1.Pod, step instruction) bool {
	if step.read == "" {
		if n.Stranger != nil {
			// A stranger's `sleep 60` is a wait for something real, which is there at once here.
			step.sleep = min(step.sleep, time.Second)
		}
		return kube.Sleep(ctx, step.sleep) == nil
	}
	config := rest.CopyConfig(n.config)
	config.Impersonate.UserName = cluster.AccountUser(pod.Namespace, pod.Spec.ServiceAccountName)
	// A token dies with its account.
	if _, err := n.client.CoreV1().ServiceAccounts(pod.Namespace).Get(ctx, pod.Spec.ServiceAccountName, metav1.GetOptions{}); err != nil {
		return false
	}
	client, err := kubernetes.NewForConfig(config)
	return err == nil && client.RESTClient().Get().AbsPath(step.read).Param("limit", "1").Do(ctx).Error() == nil
}

// workload names what the chart made, for a Pod that a controller made.
func workload(pod *corev1.Pod) trace.Ref {
	owner := metav1.GetControllerOf(pod)
	if owner == nil {
		return trace.Ref{Kind: "Pod", Name: pod.Name}
	}
	if hash := pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]; owner.Kind == "ReplicaSet" && hash != "" {
		return trace.Ref{Kind: "Deployment", Name: strings.TrimSuffix(owner.Name, "-"+hash)}
	}
	return trace.Ref{Kind: owner.Kind, Name: owner.Name}
}

func (n *Node) assumeSuccess(ctx context.Context, pod *corev1.Pod) {
	owner := workload(pod)
	switch {
	case slices.Contains(n.FailJobs, owner.Name):
		return
	case pod.Spec.RestartPolicy == corev1.RestartPolicyAlways:
		n.assume(pod.Namespace, owner.String()+" was assumed to become ready")
	default:
		n.assume(pod.Namespace, owner.String()+" was assumed to succeed")
	}
	if n.Stranger == nil {
		return
	}
	for kind, resource := range map[string]string{"Secret": "secrets", "ConfigMap": "configmaps"} {
		what := authorizationv1.ResourceAttributes{Namespace: pod.Namespace, Verb: "create", Resource: resource}
		if allowed, _ := cluster.AccountMay(ctx, n.client, pod.Namespace, pod.Spec.ServiceAccountName, what); allowed {
			n.mu.Lock()
			key := trace.Ref{Kind: kind, Namespace: pod.Namespace}
			n.makers[key] = cmp.Or(n.makers[key], owner.String())
			n.mu.Unlock()
		}
	}
}

func (n *Node) setStatus(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, exitStatus int, message string) {
	now, running := metav1.Now(), phase == corev1.PodRunning
	ready := corev1.ConditionFalse
	if running {
		ready = corev1.ConditionTrue
	}
	status := corev1.PodStatus{Phase: phase, Message: message, StartTime: &now}
	for _, condition := range []corev1.PodConditionType{corev1.PodReady, corev1.ContainersReady} {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: condition, Status: ready, LastTransitionTime: now})
	}
	for _, container := range pod.Spec.Containers {
		state := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now}}
		if !running {
			state = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: int32(exitStatus), StartedAt: now, FinishedAt: now}}
		}
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{Name: container.Name, Image: container.Image, Ready: running, State: state})
	}
	// The UID makes the patch fail on a new Pod of the same name.
	patch, err := json.Marshal(struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   corev1.PodStatus  `json:"status"`
	}{metav1.ObjectMeta{UID: pod.UID}, status})
	if err != nil {
		return
	}
	insist(ctx, func() error {
		_, err := n.client.CoreV1().Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		return err
	})
}
