package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// addKinds adds a CRD for each custom kind that the chart uses and does not define, at either revision.
func (y supply) addKinds(then *side) {
	definers := y.documents
	if then != nil {
		definers = slices.Concat(definers, then.step.Documents)
	}
	versions := map[schema.GroupKind][]string{}
	for _, d := range y.documents {
		if kind := d.Content.GroupVersionKind(); d.IsCustom() && !d.IsTest() && !slices.Contains(versions[kind.GroupKind()], kind.Version) {
			versions[kind.GroupKind()] = append(versions[kind.GroupKind()], kind.Version)
		}
	}
	for _, kind := range slices.SortedFunc(maps.Keys(versions), func(a, b schema.GroupKind) int { return cmp.Compare(a.String(), b.String()) }) {
		if slices.ContainsFunc(definers, func(d chart.Document) bool { return isDefinitionOf(d, kind) }) {
			continue
		}
		// One stand-in serves both revisions.
		if then != nil {
			for _, d := range then.step.Documents {
				if old := d.Content.GroupVersionKind(); old.GroupKind() == kind && !slices.Contains(versions[kind], old.Version) {
					versions[kind] = append(versions[kind], old.Version)
				}
			}
		}
		y.supplied = slices.DeleteFunc(y.supplied, func(item supplied) bool { return isDefinitionOf(chart.Document{Content: item.Unstructured}, kind) })
		y.addKind(kind, versions[kind], true)
	}
}

func isDefinitionOf(d chart.Document, kind schema.GroupKind) bool {
	defined, isCRD := d.Defines()
	return isCRD && defined == kind
}

// addKind looks for the real CRD only if the chart has resources of it.
func (y supply) addKind(kind schema.GroupKind, versions []string, isUsed bool) {
	if isUsed && !gitops.IsForTool(kind) {
		if found, exists := y.find(func(c candidate) bool { return isDefinitionOf(c.Document, kind) }); exists {
			if !found.isTooLate {
				y.take(found)
			}
			return
		}
	}
	crd := kube.StandInCRD(kind, versions)
	item := supplied{Unstructured: crd, ref: kube.RefOf(crd), isGuess: true}
	if isUsed && !gitops.IsForTool(kind) {
		item.assumed = fmt.Sprintf("the CRD of %s was not found, and a stand-in took its place", kind.Kind)
	}
	y.add(item)
}

// isDefinedBy reports whether the item is a CRD that one of the documents is too.
func isDefinedBy(item supplied, documents []chart.Document) bool {
	kind, isCRD := chart.Document{Content: item.Unstructured}.Defines()
	return isCRD && slices.ContainsFunc(documents, func(d chart.Document) bool { return isDefinitionOf(d, kind) })
}

// isUsedBy reports whether the side has a resource of the item's kind.
func isUsedBy(item supplied, s *side) bool {
	return slices.ContainsFunc(s.step.Documents, func(d chart.Document) bool {
		return isDefinitionOf(chart.Document{Content: item.Unstructured}, d.Content.GroupVersionKind().GroupKind())
	})
}
