package gitops

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// WaitsFor reports whether the tools hold the release back until the other is ready.
func (r *Release) WaitsFor(other *Release) bool {
	if r.awaited == nil {
		r.awaited = r.finder.awaited(r.declared, sets.New[*manifest]())
	}
	return r != other && r.awaited.Has(other.declared)
}

// awaited adds the deployers that are ready before this one starts to seen, and returns that.
func (f *finder) awaited(m *manifest, seen sets.Set[*manifest]) sets.Set[*manifest] {
	for _, first := range f.dependencies(m) {
		f.addReady(first, seen)
	}
	if owner := m.unit.owner; owner != nil {
		f.awaited(owner, seen)
	}
	return seen
}

// addReady adds a deployer, and all that it takes for it to be ready.
func (f *finder) addReady(m *manifest, seen sets.Set[*manifest]) {
	if seen.Has(m) {
		return
	}
	seen.Insert(m)
	f.awaited(m, seen)
	own := read[kustomization](m).Spec
	for _, child := range m.unit.root.deployers {
		if child.unit.owner != m {
			continue
		}
		// A Kustomization with neither `wait` nor a health check is ready once it is applied.
		isChecked := slices.ContainsFunc(own.HealthChecks, func(ref reference) bool { return ref.Kind == child.Kind && ref.Name == child.name })
		if own.Wait || isChecked || m.is(kindApplication) {
			f.addReady(child, seen)
		}
	}
}

func (f *finder) dependencies(m *manifest) (first []*manifest) {
	if m.is(kindKustomization, kindHelmRelease) {
		for _, ref := range read[kustomization](m).Spec.DependsOn {
			ref.Kind = m.Kind
			first = append(first, f.lookUp(m, ref)...)
		}
		return slices.DeleteFunc(first, func(found *manifest) bool { return found.unit == nil })
	}
	if owner := m.unit.owner; owner == nil || !owner.is(kindApplication) || !f.awaitsChildren(m) {
		return nil
	}
	for _, sibling := range m.unit.objects {
		if sibling.is(kindApplication) && sibling.wave() < m.wave() {
			first = append(first, sibling)
		}
	}
	return first
}

func (m *manifest) wave() int {
	// Argo CD takes anything else for 0 too.
	wave, _ := strconv.Atoi(m.annotations[trace.ArgoWave])
	return wave
}
