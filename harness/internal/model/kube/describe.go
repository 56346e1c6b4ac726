// Package kube reads from Kubernetes objects what they need of each other.
package kube

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// RefOf names the object.
func RefOf(u *unstructured.Unstructured) trace.Ref {
	return trace.Ref{Group: CustomGroup(u.GroupVersionKind().Group), Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName()}
}

// CustomGroup is an API group as a trace.Ref has it: "" for those of Kubernetes itself.
func CustomGroup(group string) string {
	if scheme.Scheme.IsGroupRegistered(group) || group == "apiextensions.k8s.io" || group == "apiregistration.k8s.io" {
		return ""
	}
	return group
}

// Describe returns the object's life-cycle annotations and what it refers to.
func Describe(u *unstructured.Unstructured) trace.Object {
	object := trace.Object{Ref: RefOf(u), GenerateName: u.GetGenerateName()}
	annotations := u.GetAnnotations()
	for _, name := range trace.LifecycleAnnotations {
		if value, ok := annotations[name]; ok {
			if object.Annotations == nil {
				object.Annotations = map[string]string{}
			}
			object.Annotations[name] = value
		}
	}
	if spec := PodSpec(u); spec != nil {
		if account := cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, "default"); account != "default" {
			object.Uses = append(object.Uses, trace.Ref{Kind: "ServiceAccount", Namespace: object.Namespace, Name: account})
		}
		for _, need := range PodNeeds(object.Namespace, spec) {
			if !slices.Contains(object.Uses, need.Ref) {
				object.Uses = append(object.Uses, need.Ref)
			}
		}
	}
	if object.Kind == "CustomResourceDefinition" {
		object.Defines, _, _ = unstructured.NestedString(u.Object, "spec", "names", "kind")
	}
	if object.Kind == "StatefulSet" {
		for _, name := range Places(u.Object, "spec.volumeClaimTemplates.metadata.name") {
			object.ClaimTemplates = append(object.ClaimTemplates, fmt.Sprint(name.Value()))
		}
	}
	if object.Kind == "RoleBinding" || object.Kind == "ClusterRoleBinding" {
		describeBinding(u, &object)
	}
	return object
}

func describeBinding(u *unstructured.Unstructured, object *trace.Object) {
	var binding rbacv1.RoleBinding
	if runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &binding) != nil {
		return
	}
	role := trace.Ref{Kind: binding.RoleRef.Kind, Name: binding.RoleRef.Name}
	if role.Kind == "Role" {
		role.Namespace = object.Namespace
	}
	object.Uses = []trace.Ref{role}
	for _, subject := range binding.Subjects {
		if subject.Kind == rbacv1.ServiceAccountKind {
			object.Grants = append(object.Grants, trace.Ref{Kind: subject.Kind, Namespace: cmp.Or(subject.Namespace, object.Namespace), Name: subject.Name})
		}
	}
}

// PodSpecPath leads to the Pod's spec in an object of a kind that runs Pods.
func PodSpecPath(kind string) []string {
	switch kind {
	case "Pod":
		return []string{"spec"}
	case "CronJob":
		return []string{"spec", "jobTemplate", "spec", "template", "spec"}
	default:
		return []string{"spec", "template", "spec"}
	}
}

// PodSpec returns the spec of the Pods that the object runs, or nil.
func PodSpec(u *unstructured.Unstructured) *corev1.PodSpec {
	if !trace.RunsPods(u.GetKind()) {
		return nil
	}
	field, _, _ := unstructured.NestedFieldNoCopy(u.Object, PodSpecPath(u.GetKind())...)
	fields, ok := field.(map[string]any)
	var spec corev1.PodSpec
	if !ok || runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &spec) != nil {
		return nil
	}
	return &spec
}
