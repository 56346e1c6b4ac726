package gitops

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// kustomizationFiles are the names that Kustomize looks for.
var kustomizationFiles = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// overlay is what is read of a kustomization file.
type overlay struct {
	file                  string
	Resources, Bases      []string
	Patches               []patch
	PatchesJSON6902       []patch
	PatchesStrategicMerge []string
}

type patch struct {
	Path, Patch string
	Target      *struct{ Kind, Name string }
}

// addOverlay ignores a file that Kustomize would refuse too.
func (f *finder) addOverlay(file string, data []byte) {
	read := overlay{file: file}
	if slices.Contains(kustomizationFiles, filepath.Base(file)) && yaml.Unmarshal(data, &read) == nil {
		f.overlays = append(f.overlays, read)
	}
}

// checkOverlays is for a manifest that reaches the cluster only once Kustomize has patched it.
func (f *finder) checkOverlays(m manifest) error {
	for _, o := range f.overlays {
		if f.patches(o, m) && f.includes(o, m.file, nil) {
			return notChecked("%s patches the %s %s; pipe what `kustomize build` makes of that folder into `hookdiff check -`", o.file, m.kind, m.name)
		}
	}
	return nil
}

// includes takes the overlays that led here, since two may name each other.
func (f *finder) includes(o overlay, file string, through []string) bool {
	if slices.Contains(through, o.file) {
		return false
	}
	for _, resource := range slices.Concat(o.Resources, o.Bases) {
		path := filepath.Join(filepath.Dir(o.file), resource)
		below := slices.IndexFunc(f.overlays, func(other overlay) bool { return filepath.Dir(other.file) == path })
		if path == file || (below >= 0 && f.includes(f.overlays[below], file, append(through, o.file))) {
			return true
		}
	}
	return false
}

func (f *finder) patches(o overlay, m manifest) bool {
	all := slices.Concat(o.Patches, o.PatchesJSON6902)
	for _, entry := range o.PatchesStrategicMerge {
		// It is either a path or the patch itself.
		all = append(all, patch{Path: entry, Patch: entry})
	}
	return slices.ContainsFunc(all, func(p patch) bool {
		if p.Target != nil {
			return selects(p.Target.Kind, m.kind) && selects(p.Target.Name, m.name)
		}
		file := filepath.Join(filepath.Dir(o.file), p.Path)
		inFile := slices.ContainsFunc(f.manifests, func(other manifest) bool { return other.file == file && other.kind == m.kind && other.name == m.name })
		return inFile || (strings.Contains(p.Patch, m.kind) && strings.Contains(p.Patch, m.name))
	})
}

// selects reads a target's field as Kustomize does: as a pattern for the whole text, and if it is empty as any.
func selects(pattern, text string) bool {
	matches, _ := regexp.MatchString("^(?:"+pattern+")$", text)
	return pattern == "" || matches
}

// mayInflateChart is true if the folder's kustomization, or one that it includes, has `helmCharts` or cannot be read here.
// through lists the folders that led to it.
func mayInflateChart(root folder, dir string, through []string) bool {
	at := slices.IndexFunc(kustomizationFiles, func(name string) bool { return root.has(path.Join(dir, name)) })
	if at < 0 || slices.Contains(through, dir) {
		return false
	}
	var read struct {
		Resources, Bases, Components []string
		HelmCharts                   []struct{}
	}
	data, err := root.read(path.Join(dir, kustomizationFiles[at]))
	if err != nil || yaml.Unmarshal(data, &read) != nil || len(read.HelmCharts) > 0 {
		return true
	}
	return slices.ContainsFunc(slices.Concat(read.Resources, read.Bases, read.Components), func(resource string) bool {
		below := path.Join(dir, resource)
		isRemoteBase := !root.has(below) && !isManifestFile(resource)
		return isRemoteBase || mayInflateChart(root, below, append(through, dir))
	})
}
