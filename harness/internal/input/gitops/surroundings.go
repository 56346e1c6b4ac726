package gitops

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Object is one that is built outside any chart.
type Object struct {
	*unstructured.Unstructured
	// File is where it is declared.
	File     string
	manifest *manifest
}

// Deletes reports whether the tools delete an object of an earlier build on the way to this one.
func (b Build) Deletes(old Object) bool {
	m := old.manifest
	return m.unit != nil && b.successor(m) == nil && !b.isUnknown(m) && b.whyNotPruned(m) == ""
}

// Deleted lists those objects.
func (b Build) Deleted(then Build) (objects []Object) {
	for _, r := range then.roots {
		for _, m := range r.objects {
			if m.seed.isDropped || IsForTool(m.GroupKind) || !b.Deletes(Object{manifest: m}) {
				continue
			}
			if object, err := m.usable(); err == nil {
				objects = append(objects, Object{Unstructured: object, File: m.file, manifest: m})
			}
		}
	}
	return objects
}

// siblings lists the objects that are applied together with the release's manifest, and could matter in that namespace.
func (r *Release) siblings(namespace string) []*manifest {
	byNamespace := r.declared.unit.byNamespace()
	return slices.Concat(byNamespace[namespace], byNamespace[""])
}

// byNamespace puts a Namespace under its own name. It may be called once the unit is complete.
func (u *unit) byNamespace() map[string][]*manifest {
	if u.namespaces == nil {
		u.namespaces = map[string][]*manifest{}
		for _, m := range u.objects {
			if IsForTool(m.GroupKind) {
				continue
			}
			namespace := m.namespace
			if m.Kind == "Namespace" {
				namespace = m.name
			}
			u.namespaces[namespace] = append(u.namespaces[namespace], m)
		}
	}
	return u.namespaces
}

// sharedRoots is the release's own root. One that nothing deploys is only a part of a cluster, so then the others follow.
func (r *Release) sharedRoots() []*root {
	roots := []*root{r.declared.unit.root}
	if r.declared.unit.owner != nil {
		return roots
	}
	for _, name := range slices.Sorted(maps.Keys(r.finder.roots)) {
		if other := r.finder.roots[name]; other != roots[0] {
			roots = append(roots, other)
		}
	}
	return roots
}

// Surroundings returns the objects of the release's cluster that are in one of the namespaces or in none, the likeliest first.
func (r *Release) Surroundings(namespaces []string) (objects []Object) {
	if r.Tool == "" {
		return nil
	}
	candidates := slices.Concat(r.finder.given, r.declared.unit.objects)
	for _, shared := range r.sharedRoots() {
		candidates = append(candidates, shared.objects...)
	}
	seen := sets.New[identity]()
	for _, m := range candidates {
		isGone := m.seed != nil && (m.seed.isDropped || r.declared.isAbove(m))
		if isGone || IsForTool(m.GroupKind) || seen.Has(m.identity) || (m.namespace != "" && !slices.Contains(namespaces, m.namespace) && m.Kind != "CustomResourceDefinition") {
			continue
		}
		if object, err := m.usable(); err == nil {
			seen.Insert(m.identity)
			objects = append(objects, Object{Unstructured: object, File: m.file, manifest: m})
		}
	}
	return objects
}

// usable gives an encrypted Secret placeholders.
func (m *manifest) usable() (*unstructured.Unstructured, error) {
	object := new(unstructured.Unstructured)
	if err := object.UnmarshalJSON(m.json); err != nil {
		return nil, err
	}
	if object.SetNamespace(m.namespace); m.Kind != "Secret" {
		return object, nil
	}
	data, isEncrypted, err := m.data()
	if err != nil || !isEncrypted {
		return object, err
	}
	object = kube.StandIn(trace.Ref{Kind: m.Kind, Namespace: m.namespace, Name: m.name}, slices.Collect(maps.Keys(data)))
	return object, nil
}

// Neighbour is another release of the same cluster.
type Neighbour struct {
	*Release
	Namespace string
	// IsLocal is true if its chart needs no fetching. SharesRoot is false if it is only taken to be in the same cluster.
	IsLocal, SharesRoot bool
}

// Neighbours lists the other releases that go to the same cluster.
func (r *Release) Neighbours() (neighbours []Neighbour) {
	if r.Tool == "" {
		return nil
	}
	for i, shared := range r.sharedRoots() {
		for _, other := range shared.releases {
			if other != r && other.Tool != "" && !other.OnlyListed && other.namespace != "" && !other.seed.isDropped && other.destination == r.destination {
				neighbours = append(neighbours, Neighbour{Release: other, Namespace: other.namespace, IsLocal: !other.needsFetch, SharesRoot: i == 0})
			}
		}
	}
	return neighbours
}

// Namespace is where the release goes, or "" if it cannot be loaded.
func (r *Release) Namespace() string { return r.namespace }

// destination names the cluster that a release goes to. It is "" for that of its tool.
func (m *manifest) destination() string {
	if m.is(kindHelmRelease) {
		return string(read[helmRelease](m).Spec.KubeConfig)
	}
	to := read[application](m).Spec.Destination
	if to.Name == "in-cluster" || strings.HasPrefix(to.Server, "https://kubernetes.default.svc") {
		return ""
	}
	return to.Name + to.Server
}

// KindsInCluster lists the custom kinds of which the release's cluster evidently has a CRD.
func (r *Release) KindsInCluster() (kinds []schema.GroupVersionKind) {
	seen := sets.New[schema.GroupKind]()
	for _, m := range slices.Concat(r.finder.given, r.declared.unit.root.objects) {
		if m.Kind == "CustomResourceDefinition" {
			crd := read[struct {
				Spec struct {
					Group    string
					Names    struct{ Kind string }
					Versions []struct{ Name string }
				}
			}](m).Spec
			for _, version := range crd.Versions {
				kinds = append(kinds, schema.GroupVersionKind{Group: crd.Group, Version: version.Name, Kind: crd.Names.Kind})
			}
		} else if kube.CustomGroup(m.Group) != "" && !IsForTool(m.GroupKind) && !seen.Has(m.GroupKind) {
			seen.Insert(m.GroupKind)
			head := read[metav1.TypeMeta](m)
			kinds = append(kinds, head.GroupVersionKind())
		}
	}
	return kinds
}
