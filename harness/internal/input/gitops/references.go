package gitops

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// lookUp finds what a manifest refers to. Kustomize may add a namespace to either, so one that has none matches any.
// It returns only those that fit best: by the nearest folder, as in a repository with a folder for each cluster, and then by the namespace.
func (f *finder) lookUp(from manifest, to reference) []manifest {
	namespace := cmp.Or(to.Namespace, from.namespace)
	var best []manifest
	var bestFit []int
	for _, m := range f.manifests {
		if m.kind != to.Kind || m.name != to.Name || (m.namespace != namespace && m.namespace != "" && namespace != "") {
			continue
		}
		fit := []int{sharedParts(m.file, from.file), 0}
		if m.namespace == namespace {
			fit[1] = 1
		}
		switch slices.Compare(fit, bestFit) {
		case 1:
			best, bestFit = []manifest{m}, fit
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
func (f *finder) resolve(from manifest, to reference, target any) (manifest, error) {
	matches := f.lookUp(from, to)
	if len(matches) == 0 {
		return manifest{}, notChecked("its %s %s is not in the input", to.Kind, to.Name)
	}
	m := matches[0]
	if other := slices.IndexFunc(matches, func(rival manifest) bool { return !bytes.Equal(rival.json, m.json) }); other >= 0 {
		return m, notChecked("its %s %s is both in %s and in %s; name the paths of one cluster only", to.Kind, to.Name, m.place, matches[other].place)
	}
	return m, cmp.Or(f.checkSubstitution(m), f.checkOverlays(m), m.decode(target))
}
