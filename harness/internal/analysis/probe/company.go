package probe

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// company is the objects of one rendering, for what they have to do with each other.
type company struct {
	documents []chart.Document
	byRef     map[trace.Ref]chart.Document
}

func newCompany(documents []chart.Document) company {
	return company{documents: documents, byRef: chart.ByRef(documents)}
}

// grant is a rule, and the namespace in which it holds. That is "" for all.
type grant struct {
	rbacv1.PolicyRule
	namespace string
}

func (c company) grantsOf(workload chart.Document) (grants []grant) {
	for _, binding := range c.documents {
		if !slices.Contains(binding.Grants, workload.Account()) {
			continue
		}
		role, _ := as[rbacv1.Role](c.byRef[binding.Uses[0]])
		for _, rule := range role.Rules {
			grants = append(grants, grant{rule, binding.Namespace})
		}
	}
	return grants
}

// singledOut lists the plain objects to which a hook Job may do one of the verbs. A rule for all resources says nothing of what a Job is for.
func (c company) singledOut(job chart.Document, verbs ...string) (objects []chart.Document) {
	if !trace.RunsOnce(job.Kind) || job.Hook() == "" || job.IsTest() {
		return nil
	}
	grants := slices.DeleteFunc(c.grantsOf(job), func(g grant) bool {
		return !slices.ContainsFunc(verbs, func(verb string) bool { return matches(g.Verbs, verb) })
	})
	if len(grants) == 0 {
		return nil
	}
	for _, d := range c.documents {
		plural, _ := pluralOf(d, c.documents)
		allows := func(g grant) bool {
			isNamed := len(g.ResourceNames) == 0 || slices.Contains(g.ResourceNames, d.Name)
			isThere := g.namespace == "" || g.namespace == d.Namespace
			return isNamed && isThere && slices.Contains(g.Resources, plural) && matches(g.APIGroups, d.Content.GroupVersionKind().Group)
		}
		if d.Hook() == "" && d.Template != "" && slices.ContainsFunc(grants, allows) {
			objects = append(objects, d)
		}
	}
	return objects
}

func (c company) mayDelete(job chart.Document) (refs []trace.Ref) {
	for _, d := range c.singledOut(job, "delete", "deletecollection") {
		refs = append(refs, d.Ref)
	}
	return refs
}

func (c company) mayWriteCRDs(job chart.Document) bool {
	return slices.ContainsFunc(c.singledOut(job, "update", "patch"), func(d chart.Document) bool { return d.Kind == "CustomResourceDefinition" })
}

// unsupplied lists what a workload uses, and nothing here renders or could make.
func (c company) unsupplied(workload chart.Document) (refs []trace.Ref) {
	if !trace.RunsPods(workload.Kind) {
		return nil
	}
	for _, used := range workload.Uses {
		mayMake := func(d chart.Document) bool { return d.MayMake(used) || c.mayCreate(d, used) }
		if c.byRef[used].Content == nil && !slices.ContainsFunc(c.documents, mayMake) {
			refs = append(refs, used)
		}
	}
	return refs
}

func (c company) mayCreate(workload chart.Document, ref trace.Ref) bool {
	return trace.RunsPods(workload.Kind) && slices.ContainsFunc(c.grantsOf(workload), func(g grant) bool {
		return matches(g.Verbs, "create") && matches(g.Resources, strings.ToLower(ref.Kind)+"s") && (g.namespace == "" || g.namespace == ref.Namespace)
	})
}

// servicesOf lists the Services whose selector fits the workload's Pods.
func (c company) servicesOf(workload chart.Document) (services []corev1.Service) {
	labelsPath := append(slices.Clone(kube.PodSpecPath(workload.Kind)), "labels")
	labelsPath[len(labelsPath)-2] = "metadata"
	podLabels, _, _ := unstructured.NestedStringMap(workload.Content.Object, labelsPath...)
	for _, d := range c.documents {
		if d.Kind != "Service" || d.Namespace != workload.Namespace {
			continue
		}
		service, _ := as[corev1.Service](d)
		if len(service.Spec.Selector) > 0 && labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(podLabels)) {
			services = append(services, service)
		}
	}
	return services
}

// backendOf finds the lasting workload behind a Service.
func (c company) backendOf(service trace.Ref) (trace.Ref, bool) {
	for _, d := range c.documents {
		isIt := func(own corev1.Service) bool { return own.Name == service.Name && own.Namespace == service.Namespace }
		if d.Lasts() && slices.ContainsFunc(c.servicesOf(d), isIt) {
			return d.Ref, true
		}
	}
	return trace.Ref{}, false
}

// selectedBy lists the Services of lasting workloads that a hook's Pod becomes an endpoint of.
func (c company) selectedBy(job chart.Document) (refs []trace.Ref) {
	if !trace.RunsOnce(job.Kind) || job.Hook() == "" || job.IsTest() {
		return nil
	}
	pod := kube.PodSpec(job.Content)
	for _, service := range c.servicesOf(job) {
		ref := trace.Ref{Kind: "Service", Namespace: service.Namespace, Name: service.Name}
		reaches := func(port corev1.ServicePort) bool {
			return port.TargetPort.Type == intstr.Int || hasPort(pod, port.TargetPort.StrVal)
		}
		if _, isOthers := c.backendOf(ref); isOthers && pod != nil && slices.ContainsFunc(service.Spec.Ports, reaches) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// hasPort matters since a Pod that lacks a port of that name is left out of the endpoints.
func hasPort(pod *corev1.PodSpec, name string) bool {
	return slices.ContainsFunc(pod.Containers, func(container corev1.Container) bool {
		return slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool { return port.Name == name })
	})
}

// Unsupplied lists what the workloads among the documents use, and nothing among them renders or could make.
func Unsupplied(documents []chart.Document) (refs []trace.Ref) {
	all := newCompany(documents)
	for _, d := range documents {
		refs = append(refs, all.unsupplied(d)...)
	}
	return refs
}

// Maker returns a workload among the documents that a role of the object's own namespace lets create it.
// An operator's right in all namespaces says nothing of any one object.
func Maker(documents []chart.Document, ref trace.Ref) (chart.Document, bool) {
	all := newCompany(slices.DeleteFunc(slices.Clone(documents), func(d chart.Document) bool { return d.Kind == "ClusterRoleBinding" }))
	at := slices.IndexFunc(all.documents, func(d chart.Document) bool { return all.mayCreate(d, ref) })
	if at < 0 {
		return chart.Document{}, false
	}
	return all.documents[at], true
}
