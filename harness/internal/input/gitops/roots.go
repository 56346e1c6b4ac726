package gitops

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// root is a folder that nothing else in the input builds, with all that it deploys. In most repositories that is one cluster.
type root struct {
	name    string
	objects []*manifest
	// deployers holds those that have been taken up, so that one which deploys itself is built once.
	deployers map[identity]*manifest
	// files is the unit of its plain files.
	files *unit
	// releases has its own, by their deployers.
	releases []*Release
}

// unit is the objects that one deployer applies.
type unit struct {
	root *root
	// owner is that deployer. It is nil for the root's own objects.
	owner   *manifest
	objects []*manifest
	// inputs lists the files and folders that it was built from.
	inputs []string
	// isPlain is true for files that no kustomization lists.
	isPlain    bool
	namespaces map[string][]*manifest
}

func (f *finder) rootAt(name string) *root {
	if f.roots[name] == nil {
		r := &root{name: name, deployers: map[identity]*manifest{}}
		r.files = &unit{root: r, isPlain: true}
		f.roots[name] = r
	}
	return f.roots[name]
}

// add makes the object a part of a build.
func (f *finder) add(m *manifest, to *unit, from *seed) {
	m.unit, m.seed = to, from
	if known := to.root.deployers[m.identity]; known != nil && (known.isAbove(m) || bytes.Equal(known.json, m.json)) {
		return
	}
	to.objects = append(to.objects, m)
	to.root.objects = append(to.root.objects, m)
	key := reference{Kind: m.Kind, Name: m.name}
	f.built[key] = append(f.built[key], m)
	if !m.deploys() {
		return
	}
	to.root.deployers[m.identity] = m
	if m.is(kindKustomization) {
		f.kustomizations = append(f.kustomizations, m)
	} else {
		f.others = append(f.others, m)
	}
}

// owners yields the deployer that applies the object, then the one that applies that, and so on.
func (m *manifest) owners() iter.Seq[*manifest] {
	return func(yield func(*manifest) bool) {
		for owner := m.unit.owner; owner != nil && yield(owner); owner = owner.unit.owner {
		}
	}
}

func (m *manifest) isAbove(other *manifest) bool {
	return slices.Contains(slices.Collect(other.owners()), m)
}

// noteRead keeps the files from being roots of their own.
func (f *finder) noteRead(by *seed, isDeployed bool, files ...string) {
	for _, file := range files {
		if !slices.Contains(f.readers[file], by) {
			f.readers[file] = append(f.readers[file], by)
		}
		if isDeployed {
			f.deployedFiles.Insert(file)
		}
	}
}

// isReadByOther is also true for a file inside a folder that a failed build was to read.
func (f *finder) isReadByOther(s *seed) bool {
	for name := range upwards(s.file()) {
		if slices.ContainsFunc(f.readers[name], func(reader *seed) bool { return reader != s && !reader.isDropped }) {
			return true
		}
	}
	return false
}

// upwards yields the path, and then each folder above it.
func upwards(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(name) && name != filepath.Dir(name) {
			name = filepath.Dir(name)
		}
	}
}

// buildSeeds starts with the seeds that are likeliest to be roots. The order only saves work: a seed that a later build reads is dropped.
func (f *finder) buildSeeds(ctx context.Context) error {
	likely, doubtful := f.sortSeeds()
	for _, s := range likely {
		f.plant(ctx, s)
	}
	if err := f.drain(ctx); err != nil {
		return err
	}
	for _, s := range doubtful {
		if s.isDropped = !s.isNamed && !s.isChart() && f.isReadByOther(s); s.isDropped {
			continue
		}
		f.plant(ctx, s)
		if err := f.drain(ctx); err != nil {
			return err
		}
	}
	for _, s := range f.seeds {
		s.isDropped = s.isDropped || (!s.isChart() && f.isReadByOther(s))
	}
	return nil
}

// sortSeeds doubts a seed that a kustomization lists, or that lies in a folder which a deployer names as it is written.
func (f *finder) sortSeeds() (likely, doubtful []*seed) {
	named, selfBuilt := sets.New[string](), sets.New[string]()
	for _, s := range f.seeds {
		for _, m := range f.declared[s.file()] {
			for _, dir := range m.paths() {
				named.Insert(s.folder.show(dir))
				if slices.Contains(slices.Collect(upwards(s.file())), s.folder.show(dir)) {
					selfBuilt.Insert(s.file(), s.folder.show(kustomize.FileIn(s.folder, path.Dir(s.name))))
				}
			}
		}
	}
	rank := func(s *seed) int {
		isListed := f.listed.Has(s.file()) || (kustomize.IsFile(s.name) && f.listed.Has(filepath.Dir(s.file())))
		switch {
		case s.isChart():
			return 4
		case isListed:
			return 3
		case !named.HasAny(slices.Collect(upwards(s.file()))...):
			return 0
		case selfBuilt.Has(s.file()):
			return 1
		default:
			return 2
		}
	}
	var ranked [5][]*seed
	for _, s := range f.seeds {
		ranked[rank(s)] = append(ranked[rank(s)], s)
	}
	// A plain file waits for the kustomizations, which may read it as a patch or as data.
	isPlain := func(s *seed) bool { return !kustomize.IsFile(s.name) }
	slices.SortStableFunc(ranked[2], func(a, b *seed) int {
		return cmp.Or(cmp.Compare(strings.Count(a.name, "/"), strings.Count(b.name, "/")), compareFlags(isPlain(a), isPlain(b)))
	})
	return ranked[0], slices.Concat(ranked[1:]...)
}

func compareFlags(a, b bool) int {
	return strings.Compare(strconv.FormatBool(a), strconv.FormatBool(b))
}

// paths lists the folders of a git repository that a deployer names.
func (m *manifest) paths() []string {
	if !m.deploys() {
		return nil
	}
	declared := read[struct {
		Spec struct {
			Path    string
			Source  source
			Sources []source
			Chart   struct{ Spec chartTemplate }
		}
	}](m).Spec
	folders := []string{declared.Path, declared.Source.Path, declared.Chart.Spec.Chart}
	for _, s := range declared.Sources {
		folders = append(folders, s.Path)
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}

func (f *finder) plant(ctx context.Context, s *seed) {
	r := f.rootAt(filepath.Dir(s.file()))
	_, isManifests := f.declared[s.file()]
	switch {
	case s.isChart():
		f.plantChart(ctx, s)
	case !isManifests && s.problem == nil:
		f.plantKustomization(ctx, s, r)
	}
	if s.problem != nil {
		f.failed.Insert(s.file())
		f.list(&Release{Name: s.file(), File: s.file(), seed: s}, s.problem)
	}
	for _, written := range f.declared[s.file()] {
		f.add(new(*written), r.files, s)
	}
}

// plantKustomization gives no row to one that fails to build and has nothing to do with releases.
func (f *finder) plantKustomization(ctx context.Context, s *seed, r *root) {
	built, err := f.kustomize(ctx, s.folder, kustomize.Job{Dir: path.Dir(s.name)})
	f.noteRead(s, false, built.inputs...)
	if err == nil && len(built.charts) > 0 {
		err = notChecked("it has `helmCharts`, and no Application builds it")
	}
	if err == nil {
		built.unit.root = r
		for _, m := range built.objects {
			f.add(m, &built.unit, s)
		}
		return
	}
	f.failed.Insert(s.file())
	declares := func(file string) bool { return slices.ContainsFunc(f.declared[file], (*manifest).deploys) }
	if s.isNamed || len(built.charts) > 0 || slices.ContainsFunc(built.inputs, declares) {
		f.list(&Release{Name: r.name, File: s.file(), seed: s}, err)
	}
}

// isUnlisted is true for a seed that a kustomization has evidently left out: one in its own folder, or one above that a deployer builds.
func (f *finder) isUnlisted(s *seed) bool {
	if s.isNamed || s.isChart() {
		return false
	}
	for dir := range upwards(path.Dir(s.name)) {
		file := kustomize.FileIn(s.folder, dir)
		if file == "" || file == s.name || len(f.readers[s.folder.show(file)]) == 0 {
			continue
		}
		if dir == path.Dir(s.name) || (dir != "." && f.deployedFiles.Has(s.folder.show(file))) {
			return true
		}
	}
	return false
}
