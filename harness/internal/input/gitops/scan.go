package gitops

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// seed is where a build may start: a file of manifests, a kustomization or a chart. It is a root unless another's build reads it.
type seed struct {
	folder folder
	// name is the file's path in the folder: for a chart, that of its Chart.yaml.
	name string
	// isNamed is true if the user gave this very path.
	isNamed bool
	// amongManifests is true for a chart whose path of the request declares releases too.
	amongManifests bool
	// problem is why a file that is meant to declare a release cannot be read.
	problem error
	// isDropped is true once another seed's build has turned out to read it.
	isDropped bool
}

func (s *seed) file() string  { return s.folder.show(s.name) }
func (s *seed) isChart() bool { return path.Base(s.name) == "Chart.yaml" }

func (f *finder) scan(ctx context.Context, given string) error {
	if given == Stdin {
		f.addFile(&seed{name: "standard input", isNamed: true}, f.Stdin)
		return nil
	}
	info, err := os.Stat(f.real(given))
	if f.earlier != "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	top := absolute(given)
	if !info.IsDir() {
		top = filepath.Dir(top)
	}
	// A chart may depend on a folder elsewhere in its checkout.
	top = cmp.Or(CheckoutOf(top), top)
	root, err := f.open(top)
	if err != nil {
		return err
	}
	start, err := filepath.Rel(top, absolute(given))
	if err != nil {
		return err
	}
	first := len(f.seeds)
	if err := f.visit(ctx, root, filepath.ToSlash(start), nil); err != nil {
		return err
	}
	declares := slices.ContainsFunc(f.seeds[first:], func(s *seed) bool { return slices.ContainsFunc(f.declared[s.file()], (*manifest).deploys) })
	for _, s := range f.seeds[first:] {
		s.amongManifests = declares
	}
	return nil
}

// isIgnored is true for the folders of git, of CI and of our own reports.
func isIgnored(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || base == "hookdiff-out" || base == "node_modules"
}

// visit follows the links that stay inside the folder. above lists the folders that led here, and is empty for a path of the user's.
func (f *finder) visit(ctx context.Context, root folder, name string, above []fs.FileInfo) error {
	s := &seed{folder: root, name: name, isNamed: len(above) == 0}
	info, err := fs.Stat(root, name)
	switch {
	case err != nil || !info.IsDir():
		f.visitFile(s)
		return nil
	case !s.isNamed && isIgnored(name), slices.ContainsFunc(above, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }):
		return nil
	case root.has(path.Join(name, "Chart.yaml")):
		s.name = path.Join(name, "Chart.yaml")
		f.seeds = append(f.seeds, s)
		return nil
	}
	entries, err := fs.ReadDir(root, name)
	for _, entry := range entries {
		err = cmp.Or(err, ctx.Err(), f.visit(ctx, root, path.Join(name, entry.Name()), append(above, info)))
	}
	return err
}

func (f *finder) visitFile(s *seed) {
	if !s.isNamed && !isManifestFile(s.name) && !kustomize.IsFile(s.name) {
		return
	}
	data, err := s.folder.read(s.name)
	switch {
	case err != nil:
		s.problem = notChecked("%s", err)
		f.seeds = append(f.seeds, s)
	case kustomize.IsFile(s.name) && !declaresRelease.Match(firstAPIVersion.Find(data)):
		f.addKustomizationFile(s, data)
	default:
		f.addFile(s, data)
	}
}

// firstAPIVersion tells a kustomization from a file of that name which holds a Flux Kustomization.
var firstAPIVersion = regexp.MustCompile(`(?m)^apiVersion:.*`)

func (f *finder) addKustomizationFile(s *seed, data []byte) {
	// Building it reports one that does not parse.
	k, _ := kustomize.Parse(data)
	entries := slices.Concat(k.Resources, k.Components)
	for _, patch := range k.Patches {
		if patch.Path != "" {
			entries = append(entries, patch.Path)
		}
	}
	for _, entry := range entries {
		f.listed.Insert(s.folder.show(path.Join(path.Dir(s.name), entry)))
	}
	if k.Kind != types.ComponentKind {
		f.seeds = append(f.seeds, s)
	}
}

// addFile ignores a file that does not parse, unless it was named or speaks of a release: a repository has YAML for many other readers.
func (f *finder) addFile(s *seed, data []byte) {
	manifests, err := readManifests(data, s.file())
	f.declared[s.file()] = manifests
	if s.isNamed || declaresRelease.Match(data) {
		s.problem = err
	}
	if len(manifests) > 0 || s.problem != nil {
		f.seeds = append(f.seeds, s)
	}
}

// declaredIn also reads a file that is outside the paths.
func (f *finder) declaredIn(root folder, name string) []*manifest {
	file := root.show(name)
	if _, isRead := f.declared[file]; !isRead {
		// Whatever built the file has reported one that cannot be read.
		data, _ := root.read(name)
		f.declared[file], _ = readManifests(data, file)
	}
	return f.declared[file]
}

// placeOf finds the line of a built object in the file that it comes from. A build may have changed its name.
func (f *finder) placeOf(m *manifest, root folder, name string) place {
	at := place{file: root.show(name)}
	for _, written := range f.declaredIn(root, name) {
		if written.GroupKind == m.GroupKind && (at.line == 0 || written.name == m.name) {
			at.line = written.line
		}
	}
	return at
}
