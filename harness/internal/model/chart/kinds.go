package chart

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/chartutil"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// clusterScoped lists the built-in kinds that have no namespace. Rendering has no cluster to ask.
var clusterScoped = strings.Fields(`APIService CertificateSigningRequest ClusterRole ClusterRoleBinding ClusterTrustBundle CSIDriver CSINode
	CustomResourceDefinition DeviceClass FlowSchema IngressClass IPAddress MutatingAdmissionPolicy MutatingAdmissionPolicyBinding
	MutatingWebhookConfiguration Namespace Node PersistentVolume PriorityClass PriorityLevelConfiguration ResourceSlice RuntimeClass
	ServiceCIDR StorageClass ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration
	VolumeAttachment VolumeAttributesClass`)

// ServedAPIs is what a cluster would put into .Capabilities.APIVersions: stable versions, with and without their kinds.
// Helm's own default has no kinds, and has betas that no cluster serves any more.
var ServedAPIs = sync.OnceValue(func() chartutil.VersionSet {
	served := chartutil.VersionSet{"apiextensions.k8s.io/v1/CustomResourceDefinition", "apiregistration.k8s.io/v1", "apiregistration.k8s.io/v1/APIService"}
	for kind := range scheme.Scheme.AllKnownTypes() {
		served = append(served, kind.GroupVersion().String()+"/"+kind.Kind)
	}
	return slices.DeleteFunc(append(served, chartutil.DefaultVersionSet...), func(api string) bool {
		return strings.Contains(api, "alpha") || strings.Contains(api, "beta")
	})
})

// CustomAPIs lists what the CRDs among the objects add to .Capabilities.APIVersions.
func CustomAPIs(objects []*unstructured.Unstructured) (served []string) {
	for _, crd := range objects {
		group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
		field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
		versions, _ := field.([]any)
		for _, entry := range versions {
			if version, _ := entry.(map[string]any); crd.GetKind() == "CustomResourceDefinition" {
				served = append(served, fmt.Sprint(group, "/", version["name"]), fmt.Sprint(group, "/", version["name"], "/", kind))
			}
		}
	}
	return served
}

// IsCustom reports whether the document's kind is one that a CRD adds.
func (d Document) IsCustom() bool { return kube.CustomGroup(d.Content.GroupVersionKind().Group) != "" }

// Defines returns the kind that the document adds, if it is a CRD.
func (d Document) Defines() (schema.GroupKind, bool) {
	group, _, _ := unstructured.NestedString(d.Content.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(d.Content.Object, "spec", "names", "kind")
	return schema.GroupKind{Group: group, Kind: kind}, d.Content.GetKind() == "CustomResourceDefinition"
}

// PlaceDocuments gives each object the namespace that it will have, and then describes it.
func PlaceDocuments(documents []Document, namespace string) {
	customScoped := map[string]bool{}
	for _, d := range documents {
		scope, _, _ := unstructured.NestedString(d.Content.Object, "spec", "scope")
		if kind, isCRD := d.Defines(); isCRD && scope == "Cluster" {
			customScoped[kind.Kind] = true
		}
	}
	for i := range documents {
		content := documents[i].Content
		if kind := content.GetKind(); customScoped[kind] || (slices.Contains(clusterScoped, kind) && !documents[i].IsCustom()) {
			content.SetNamespace("")
		} else if content.GetNamespace() == "" {
			content.SetNamespace(namespace)
		}
		documents[i].describe()
	}
}

// Plain describes objects that come from no template, such as those of a setup file.
func Plain(objects []*unstructured.Unstructured, namespace string) []Document {
	documents := make([]Document, len(objects))
	for i, object := range objects {
		documents[i].Content = object.DeepCopy()
	}
	PlaceDocuments(documents, namespace)
	return documents
}

// ServedAs is the apiVersion to use for an object of a built-in kind that is written in an alpha or a beta version which has a stable successor, or "".
func (d Document) ServedAs() string {
	written := d.Content.GroupVersionKind()
	if d.IsCustom() || ServedAPIs().Has(written.GroupVersion().String()+"/"+d.Kind) {
		return ""
	}
	var successors []string
	for _, api := range ServedAPIs() {
		version, isOfKind := strings.CutSuffix(api, "/"+d.Kind)
		// The kinds of the group extensions have moved to others.
		if isOfKind && (path.Dir(version) == written.Group || written.Group == "extensions") {
			successors = append(successors, version)
		}
	}
	return slices.Max(append(successors, ""))
}
