package record

import (
	"encoding/base64"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

type resource = schema.GroupResource

var secretsResource = resource{Resource: "secrets"}

// key is an object's place in the store. Both witnesses know it.
type key struct {
	resource
	namespace, name string
}

// state is the little that we keep of one revision of an object.
type state struct {
	trace.Object
	key      key
	version  string
	uid      types.UID
	revision Revision
	seenAt   time.Time

	gone, deleting bool
	finalizers     []string
	owner          types.UID
	// ephemeral is true for an object that a Pod owns, such as the claim of a generic ephemeral volume.
	ephemeral bool
	// bookkeeping is true for Helm's own release records.
	bookkeeping bool

	phase string
	// end is a Job's or Pod's result, once it has one.
	end trace.Action
	// unready is true for a workload that lacks ready Pods.
	unready bool
	// expires is true for a Job that its TTL removes at once.
	expires bool
	// hasTTL is true for a Job that its TTL removes at some time.
	hasTTL bool
	// suspension and crashing are those of snapshot.Object.
	suspension string
	crashing   bool
	// heldBack says why the simulated node does not start a Pod.
	heldBack string
	needs    []trace.Need
	dataKeys []string
	content  content
}

func newState(from schema.GroupVersionResource, u *unstructured.Unstructured) *state {
	s := &state{
		Object: kube.Describe(u), key: key{from.GroupResource(), u.GetNamespace(), u.GetName()}, version: from.Version,
		uid: u.GetUID(), revision: parseRevision(u.GetResourceVersion()), seenAt: time.Now(),
		deleting: u.GetDeletionTimestamp() != nil, finalizers: u.GetFinalizers(),
	}
	if owner := metav1.GetControllerOfNoCopy(u); owner != nil {
		s.owner = owner.UID
		s.ephemeral = owner.Kind == "Pod"
	}
	s.phase, _, _ = unstructured.NestedString(u.Object, "status", "phase")
	switch from.GroupResource().String() {
	case "pods":
		s.end = map[string]trace.Action{"Succeeded": trace.Completed, "Failed": trace.Crashed}[s.phase]
		why, _, _ := unstructured.NestedString(u.Object, "status", "reason")
		s.crashing = why == trace.SimulatedCrash
		if why == trace.SimulatedRefusal && s.phase == "Pending" {
			s.heldBack, _, _ = unstructured.NestedString(u.Object, "status", "message")
		}
		if spec := kube.PodSpec(u); spec != nil {
			s.needs = slices.Concat(kube.PodNeeds(s.Namespace, spec), kube.ClaimNeeds(s.Namespace, s.Name, spec))
			// With this condition its volumes are mounted, the token's among them.
			if !condition(u, "PodReadyToStartContainers") {
				s.needs = append(s.needs, kube.TokenNeeds(s.Namespace, spec)...)
			}
		}
	case "jobs.batch":
		if condition(u, "Complete") {
			s.end = trace.Completed
		} else if condition(u, "Failed") {
			s.end = trace.Crashed
		}
		ttl, set, _ := unstructured.NestedInt64(u.Object, "spec", "ttlSecondsAfterFinished")
		s.expires = set && ttl == 0
		s.hasTTL = set
		if suspended, _, _ := unstructured.NestedBool(u.Object, "spec", "suspend"); suspended {
			s.suspension = "spec.suspend"
		} else if number(u, "spec", "parallelism") == 0 {
			s.suspension = "spec.parallelism"
		}
	case "deployments.apps", "statefulsets.apps":
		s.unready = number(u, "status", "readyReplicas") < number(u, "spec", "replicas")
		if paused, _, _ := unstructured.NestedBool(u.Object, "spec", "paused"); paused {
			s.suspension = "spec.paused"
		}
	case "daemonsets.apps":
		s.unready = number(u, "status", "numberReady") < number(u, "status", "desiredNumberScheduled")
	case "secrets", "configmaps":
		s.bookkeeping = u.Object["type"] == "helm.sh/release.v1"
		for _, field := range []string{"data", "binaryData"} {
			data, _ := u.Object[field].(map[string]any)
			for name := range data {
				s.dataKeys = append(s.dataKeys, name)
			}
		}
	}
	if s.owner == "" && !s.bookkeeping {
		s.content = digest(u)
	}
	return s
}

func number(u *unstructured.Unstructured, path ...string) int64 {
	value, _, _ := unstructured.NestedInt64(u.Object, path...)
	return value
}

func condition(u *unstructured.Unstructured, name string) bool {
	field, _, _ := unstructured.NestedFieldNoCopy(u.Object, "status", "conditions")
	conditions, _ := field.([]any)
	return slices.ContainsFunc(conditions, func(entry any) bool {
		fields, _ := entry.(map[string]any)
		return fields["type"] == name && fields["status"] == "True"
	})
}

func secretValues(u *unstructured.Unstructured) []string {
	data, _, _ := unstructured.NestedStringMap(u.Object, "data")
	var values []string
	for _, encoded := range data {
		if value, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			values = append(values, string(value))
		}
	}
	return values
}
