package gitops

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

type reference struct{ Kind, Namespace, Name string }

// lookUp finds what a manifest refers to. A namespace may be added to either on its way to the cluster, so one that has none matches any.
// It returns only those that fit best: by the root, then by the nearest folder, and then by the namespace.
func (f *finder) lookUp(from *manifest, to reference) []*manifest {
	namespace := cmp.Or(to.Namespace, from.namespace)
	fits := func(m *manifest) bool {
		return m.Kind == to.Kind && m.name == to.Name && (m.namespace == namespace || m.namespace == "" || namespace == "")
	}
	if at := slices.IndexFunc(f.given, fits); at >= 0 {
		return f.given[at : at+1]
	}
	var best []*manifest
	var bestFit []int
	for _, m := range f.built[reference{Kind: to.Kind, Name: to.Name}] {
		isOthers := m.unit.root != from.unit.root
		// What another root's deployers apply is in another cluster.
		if !fits(m) || (isOthers && (m.seed.isDropped || (m.unit.owner != nil && from.unit.owner != nil))) {
			continue
		}
		fit := []int{compareFlags(!isOthers, false), compareFlags(m.unit == from.unit, false), sharedParts(m.file, from.file), compareFlags(m.namespace == namespace, false)}
		switch slices.Compare(fit, bestFit) {
		case 1:
			best, bestFit = []*manifest{m}, fit
		case 0:
			best = append(best, m)
		}
	}
	return best
}

func sharedParts(path, other string) (count int) {
	these, those := strings.Split(filepath.ToSlash(path), "/"), strings.Split(filepath.ToSlash(other), "/")
	for count < min(len(these), len(those)) && these[count] == those[count] {
		count++
	}
	return count
}

// resolve decodes the object that a manifest refers to.
func (f *finder) resolve(from *manifest, to reference, target any) (*manifest, error) {
	matches := f.lookUp(from, to)
	if len(matches) == 0 {
		return nil, notChecked("its %s %s is not in the input; add it to the paths, or under `cluster` in hookdiff.yaml", to.Kind, to.Name)
	}
	m := matches[0]
	if other := slices.IndexFunc(matches, func(rival *manifest) bool { return !bytes.Equal(rival.json, m.json) }); other >= 0 {
		return m, notChecked("its %s %s is both in %s and in %s; name the paths of one cluster only", to.Kind, to.Name, m.place, matches[other].place)
	}
	return m, cmp.Or(f.checkSubstitution(m), m.decode(target))
}
