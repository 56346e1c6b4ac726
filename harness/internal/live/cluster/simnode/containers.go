package simnode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/podscript"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// runContainers starts the containers in a kubelet's order: each init container after the one before it has ended,
// or has started if it is a sidecar, and then the others. A container's variables are read only as it starts.
func (n *Node) runContainers(ctx context.Context, pod *corev1.Pod) {
	cell, owner := n.cellIn(pod.Namespace), workload(pod)
	behaviour := cell.Behaviours[owner]
	behaviour.Fails = behaviour.Fails || slices.Contains(n.FailJobs, owner.Name) || cell.isDoomed(pod)
	if !n.runInitContainers(ctx, pod) || !n.start(ctx, pod, pod.Spec.Containers...) {
		return
	}
	if behaviour.Endless || !cell.haveSucceeded(behaviour.ReadyAfter) {
		n.setStatus(ctx, pod, podState{phase: corev1.PodRunning})
	}
	for behaviour.Endless || !cell.haveSucceeded(behaviour.ReadyAfter) {
		if kubeapi.Sleep(ctx, recheck) != nil {
			return
		}
	}
	if podscript.ReadCrash(&pod.Spec) == podscript.CrashesUnready {
		n.setStatus(ctx, pod, podState{phase: corev1.PodRunning, reason: trace.SimulatedCrash})
		return
	}
	plans, understood := readPlans(pod.Spec.Containers)
	if !understood && !behaviour.Fails {
		n.assumeSuccess(pod)
	}
	sleeps := slices.ContainsFunc(slices.Concat(plans...), func(step podscript.Instruction) bool { return step.Sleep > 0 })
	if lasts := pod.Spec.RestartPolicy == corev1.RestartPolicyAlways; lasts || sleeps {
		n.setStatus(ctx, pod, podState{phase: corev1.PodRunning, ready: true})
		if lasts {
			return
		}
	}
	// A container takes a moment more to start than its volumes do.
	if kubeapi.Sleep(ctx, startDelay) != nil {
		return
	}
	status := 0
	for _, p := range plans {
		status = cmp.Or(status, n.follow(ctx, pod, p))
	}
	switch {
	case ctx.Err() != nil:
	case behaviour.Fails:
		n.fail(ctx, pod, 1, "as was assumed", true)
	case status != 0:
		n.fail(ctx, pod, status, "by its command", cell.Chart != nil)
	default:
		n.finish(ctx, pod, behaviour)
	}
}

// runInitContainers returns false if the Pod gets no further.
func (n *Node) runInitContainers(ctx context.Context, pod *corev1.Pod) bool {
	for _, container := range pod.Spec.InitContainers {
		if !n.start(ctx, pod, container) {
			return false
		}
		p, understood := podscript.Read(container)
		if !understood {
			n.assumeSuccess(pod)
		}
		if podscript.IsSidecar(container) && container.StartupProbe != nil && podscript.EndsAtOnce(container) {
			// The next container starts only once that probe has passed.
			n.setStatus(ctx, pod, podState{phase: corev1.PodPending, reason: trace.SimulatedCrash})
			return false
		}
		if !understood || podscript.IsSidecar(container) {
			continue
		}
		switch status := n.follow(ctx, pod, p); {
		case ctx.Err() != nil:
			return false
		case status != 0 && pod.Spec.RestartPolicy == corev1.RestartPolicyAlways:
			n.setStatus(ctx, pod, podState{phase: corev1.PodPending, reason: trace.SimulatedCrash})
			return false
		case status != 0:
			n.fail(ctx, pod, status, "by the command of its init container", n.cellIn(pod.Namespace).Chart != nil)
			return false
		}
	}
	return true
}

// finish ends a Pod whose commands have succeeded, once it has done what it is assumed to do to other objects.
func (n *Node) finish(ctx context.Context, pod *corev1.Pod, behaviour trace.Behaviour) {
	cell, owner := n.cellIn(pod.Namespace), workload(pod)
	if err := n.act(ctx, cell, owner, behaviour); err != nil {
		n.fail(ctx, pod, 1, "since what it is assumed to do was refused: "+err.Error(), true)
		return
	}
	n.setStatus(ctx, pod, podState{phase: corev1.PodSucceeded})
	cell.addSuccess(owner)
}

func (n *Node) follow(ctx context.Context, pod *corev1.Pod, p podscript.Plan) int {
	return p.Follow(func(step podscript.Instruction) bool { return n.perform(ctx, pod, step) })
}

// longestBackoff is more than the Job controller ever waits after a Pod's end, before it makes the next.
const longestBackoff = time.Hour

// fail with inHaste dates the failure back, so that a Job spends its backoffLimit in seconds and not in minutes.
func (n *Node) fail(ctx context.Context, pod *corev1.Pod, status int, why string, inHaste bool) {
	state := stateAfterFailure(pod, status, why)
	if owner := workload(pod); inHaste && owner.Kind == "Job" {
		state.age = longestBackoff
		n.assume(pod.Namespace, owner.String()+" was spared the wait between its attempts: each failure was dated back")
	}
	n.setStatus(ctx, pod, state)
}

// stateAfterFailure keeps a Pod running that a kubelet would restart for ever. The restarts in a Job's Pod end at its backoffLimit.
func stateAfterFailure(pod *corev1.Pod, status int, why string) podState {
	if pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && workload(pod).Kind != "Job" {
		return podState{phase: corev1.PodRunning, reason: trace.SimulatedCrash}
	}
	return podState{phase: corev1.PodFailed, exitStatus: status, message: fmt.Sprintf("simulated: exit status %d, %s", status, why)}
}

func readPlans(containers []corev1.Container) (plans []podscript.Plan, understood bool) {
	understood = true
	for _, container := range containers {
		p, ok := podscript.Read(container)
		understood = understood && ok
		if ok {
			plans = append(plans, p)
		}
	}
	return plans, understood
}

func (n *Node) perform(ctx context.Context, pod *corev1.Pod, step podscript.Instruction) bool {
	if step.Read == "" {
		if n.cellIn(pod.Namespace).Chart != nil && step.Sleep > time.Second {
			// A users's `sleep 60` is a wait for something real, which is there at once here.
			n.assume(pod.Namespace, fmt.Sprintf("%s was assumed to end in time: its sleep of %s was cut short", workload(pod), step.Sleep))
			step.Sleep = time.Second
		}
		return kubeapi.Sleep(ctx, step.Sleep) == nil
	}
	config := rest.CopyConfig(n.config)
	config.Impersonate.UserName = cluster.AccountUser(pod.Namespace, pod.Spec.ServiceAccountName)
	// A token dies with its account.
	if _, err := n.client.CoreV1().ServiceAccounts(pod.Namespace).Get(ctx, pod.Spec.ServiceAccountName, metav1.GetOptions{}); err != nil {
		return false
	}
	client, err := kubernetes.NewForConfig(config)
	return err == nil && client.RESTClient().Get().AbsPath(step.Read).Param("limit", "1").Do(ctx).Error() == nil
}

// workload names what the chart made, for a Pod that a controller made.
func workload(pod *corev1.Pod) trace.Ref {
	owner := metav1.GetControllerOf(pod)
	if owner == nil {
		return trace.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
	}
	if hash := pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]; owner.Kind == "ReplicaSet" && hash != "" {
		return trace.Ref{Kind: "Deployment", Namespace: pod.Namespace, Name: strings.TrimSuffix(owner.Name, "-"+hash)}
	}
	return trace.Ref{Kind: owner.Kind, Namespace: pod.Namespace, Name: owner.Name}
}

func (n *Node) assumeSuccess(pod *corev1.Pod) {
	owner := workload(pod)
	if pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		n.assume(pod.Namespace, owner.String()+" was assumed to become ready")
	} else {
		n.assume(pod.Namespace, owner.String()+" was assumed to succeed")
	}
}

// noteMakers is for a Pod that runs code which the node cannot read. That may make whatever its account may create.
func (n *Node) noteMakers(ctx context.Context, pod *corev1.Pod) {
	cell, owner := n.cellIn(pod.Namespace), workload(pod)
	if cell.Chart == nil {
		return
	}
	for kind, resource := range map[string]string{"Secret": "secrets", "ConfigMap": "configmaps"} {
		what := authorizationv1.ResourceAttributes{Namespace: pod.Namespace, Verb: "create", Resource: resource}
		if allowed, _ := cluster.AccountMay(ctx, n.client, pod.Namespace, pod.Spec.ServiceAccountName, what); allowed {
			cell.addMaker(kind, owner)
		}
	}
}
