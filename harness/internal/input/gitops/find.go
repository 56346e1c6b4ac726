package gitops

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Request is what to look at.
type Request struct {
	Paths []string
	// Stdin is all of standard input, if Paths has it.
	Stdin []byte
	// Expand has the running Argo CD make Applications of an ApplicationSet. It is called only for one that can be.
	Expand func(ctx context.Context, set []byte, repositories map[string][]chart.File) ([]json.RawMessage, error)
	// Chart is how to release a path that is itself a chart.
	Chart ChartOptions
}

// finder collects what the paths hold.
type finder struct {
	Request
	*Folders
	manifests []manifest
	overlays  []overlay
	// broken holds the files that were meant to declare a release, and cannot be read.
	broken []Release
	charts []foundChart
	// substitutes is true if a Kustomization fills in variables.
	substitutes func() bool
}

// foundChart is a chart's folder that no manifest led to.
type foundChart struct {
	releases []Release
	// dir is from the top of its repository.
	dir string
	// amongManifests is true if its path of the request declares releases too.
	amongManifests bool
}

// IsChart is true for what `check` takes as one chart, and false for files and folders of releases.
func IsChart(reference string) bool {
	info, err := os.Stat(reference)
	switch {
	case reference == Stdin:
		return false
	case err != nil:
		return !isManifestFile(reference)
	case info.IsDir():
		_, err := os.Stat(filepath.Join(reference, "Chart.yaml"))
		return err == nil
	default:
		return !isManifestFile(reference)
	}
}

func isManifestFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// Find returns the Applications and HelmReleases below each path or, where it has none, the charts.
func (f *Folders) Find(ctx context.Context, request Request) ([]Release, error) {
	finder := &finder{Request: request, Folders: f}
	finder.substitutes = sync.OnceValue(func() bool { return finder.hasSubstitution(ctx) })
	for _, path := range request.Paths {
		manifests, charts := len(finder.manifests), len(finder.charts)
		if err := finder.add(path); err != nil {
			return nil, fault.Input(err)
		}
		for i := charts; i < len(finder.charts); i++ {
			finder.charts[i].amongManifests = slices.ContainsFunc(finder.manifests[manifests:], manifest.isRelease)
		}
	}
	releases := finder.broken
	for _, m := range finder.manifests {
		switch patched := finder.checkOverlays(m); {
		case patched != nil && m.isRelease():
			releases = append(releases, m.failed(patched))
		case m.kind == "Application":
			releases = append(releases, finder.application(m))
		case m.kind == "HelmRelease":
			releases = append(releases, finder.helmRelease(m))
		case m.kind == "ApplicationSet":
			expanded, err := finder.applicationSet(ctx, m)
			if err != nil {
				return nil, err
			}
			releases = append(releases, expanded...)
		}
	}
	releases = append(releases, finder.chartsBeside(releases)...)
	nameUniquely(releases)
	return releases, nil
}

// chartsBeside leaves out a chart that the manifests beside it deploy, and only lists one that they do not, since its values are unknown.
func (f *finder) chartsBeside(declared []Release) (releases []Release) {
	deployed := map[string]bool{}
	for _, release := range declared {
		for _, dir := range release.chartFolders() {
			deployed[path.Join(".", dir)] = true
		}
	}
	for _, c := range f.charts {
		if !c.amongManifests {
			releases = append(releases, c.releases...)
		} else if !deployed[c.dir] && len(c.releases) > 0 {
			releases = append(releases, c.releases[0].Unchecked("no Application or HelmRelease deploys this chart; name its folder to check it by itself"))
		}
	}
	return releases
}

func (f *finder) add(given string) error {
	if given == Stdin {
		f.addFile("standard input", f.Stdin, true)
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
	start = filepath.ToSlash(start)
	return fs.WalkDir(root, start, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return f.visit(root, name, entry, name == start)
	})
}

// isIgnored is true for the folders of git, of CI and of our own reports.
func isIgnored(entry fs.DirEntry) bool {
	return entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "hookdiff-out" || entry.Name() == "node_modules")
}

// visit is told whether the user named this very path.
func (f *finder) visit(root folder, name string, entry fs.DirEntry, named bool) error {
	switch {
	case !named && isIgnored(entry):
		return fs.SkipDir
	case entry.IsDir() && root.has(path.Join(name, "Chart.yaml")):
		f.charts = append(f.charts, foundChart{releases: f.chartReleases(root, name, named && len(f.Paths) == 1), dir: name})
		return fs.SkipDir
	case entry.IsDir() || (!named && (!isManifestFile(name) || !entry.Type().IsRegular())):
		return nil
	}
	data, err := root.read(name)
	if err != nil {
		f.broken = append(f.broken, failed(root.show(name), place{file: root.show(name)}, notChecked("%s", err)))
		return nil
	}
	f.addFile(root.show(name), data, named)
	return nil
}

// addFile ignores a file that does not parse, unless it was named or speaks of a release: a repository has YAML for many other readers.
func (f *finder) addFile(file string, data []byte, named bool) {
	f.addOverlay(file, data)
	manifests, err := readManifests(data, file)
	f.manifests = append(f.manifests, manifests...)
	if err != nil && (named || declaresRelease.Match(data)) {
		f.broken = append(f.broken, failed(file, place{file: file}, err))
	}
}
