package kube

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// PlaceholderPrefix starts the value of a variable or a key that only the user's cluster has.
const PlaceholderPrefix = "hookdiff-placeholder-"

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// Placeholder is a value that most fields take: it is a valid name, label and host.
func Placeholder(name string) string {
	text := PlaceholderPrefix + notInName.ReplaceAllString(strings.ToLower(name), "-")
	return strings.TrimRight(text[:min(len(text), 45)], "-")
}

// StandIn is the least object of that name with which a Pod can start.
func StandIn(ref trace.Ref, keys []string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": ref.Kind}}
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	data := map[string]any{}
	for _, key := range keys {
		data[key] = Placeholder(key)
	}
	switch ref.Kind {
	case "Secret":
		object.Object["stringData"] = data
	case "ConfigMap":
		object.Object["data"] = data
	case "PersistentVolumeClaim":
		object.Object["spec"] = map[string]any{"accessModes": []any{"ReadWriteMany"}, "resources": map[string]any{"requests": map[string]any{"storage": "1Gi"}}}
	case "PriorityClass":
		object.SetAPIVersion("scheduling.k8s.io/v1")
	case "RuntimeClass":
		object.SetAPIVersion("node.k8s.io/v1")
		object.Object["handler"] = "runc"
	}
	return object
}

// StandInCRD takes any resource of the kind. Its scope is a guess from the kind's name.
func StandInCRD(kind schema.GroupKind, versions []string) *unstructured.Unstructured {
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	scope := "Namespaced"
	if (strings.HasPrefix(kind.Kind, "Cluster") && kind.Kind != "Cluster") || strings.HasSuffix(kind.Kind, "Class") {
		scope = "Cluster"
	}
	var served []any
	for i, version := range versions {
		open := map[string]any{"openAPIV3Schema": map[string]any{"type": "object", "x-kubernetes-preserve-unknown-fields": true}}
		served = append(served, map[string]any{"name": version, "served": true, "storage": i == 0, "schema": open})
	}
	crd := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "apiextensions.k8s.io/v1",
		"kind":       "CustomResourceDefinition",
		"spec": map[string]any{
			"group":    kind.Group,
			"scope":    scope,
			"names":    map[string]any{"kind": kind.Kind, "plural": plural.Resource},
			"versions": served,
		},
	}}
	crd.SetName(plural.Resource + "." + kind.Group)
	// The API server asks for this in the groups that end in k8s.io.
	crd.SetAnnotations(map[string]string{"api-approved.kubernetes.io": "unapproved, a stand-in"})
	return crd
}
