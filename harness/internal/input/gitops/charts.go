package gitops

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// ChartOptions are the flags of a check of one chart.
type ChartOptions struct {
	Release, Namespace string
	Values             charts.ValueFlags
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// plantChart gives a release for each ci/*-values.yaml, as chart-testing does. A chart that the user named by itself is one release.
func (f *finder) plantChart(ctx context.Context, s *seed) {
	dir, byItself := path.Dir(s.name), s.isNamed && len(f.Paths) == 1
	var head struct{ Name, Type string }
	// Loading reports a Chart.yaml that cannot be read.
	text, _ := s.folder.read(s.name)
	_ = yaml.Unmarshal(text, &head)
	name := cmp.Or(head.Name, path.Base(absolute(s.folder.show(dir))))
	if !byItself && (head.Type == "library" || (s.amongManifests && f.isInMirror(s))) {
		return
	}
	// With names of their own, the charts can share a cluster.
	own := strings.Trim(notInName.ReplaceAllString(strings.ToLower(name[:min(len(name), 40)]), "-"), "-")
	options := ChartOptions{Release: cmp.Or(f.Chart.Release, own), Namespace: cmp.Or(f.Chart.Namespace, own), Values: f.Chart.Values}
	plant := func(title, file, valuesFile string) {
		m := &manifest{place: place{file: file}, identity: identity{GroupKind: schema.GroupKind{Kind: chartKind}, name: title}, seed: s}
		m.unit, m.hasDefaultsOnly = f.rootAt(file).files, valuesFile == "" && !byItself
		release := m.row()
		release.load = f.chartLoader(s.folder, dir, valuesFile, options)
		f.addRelease(ctx, release)
		if s.amongManifests && !release.DeploysOthers {
			release.fingerprint = release.Fingerprint(ctx)
			release.Fail(notChecked("no Application or HelmRelease deploys this chart; name its folder to check it by itself"))
		}
	}
	variants, _ := fs.Glob(s.folder, path.Join(dir, "ci/*-values.yaml"))
	if byItself || len(variants) == 0 {
		if s.isNamed || len(f.readers[s.file()]) == 0 {
			plant(name, s.file(), "")
		}
		return
	}
	for _, file := range variants {
		plant(name+"/"+path.Base(file), s.folder.show(file), file)
	}
}

// chartKind is that of the manifest which is made up for a chart by itself.
const chartKind = "Chart"

// isInMirror is true for a chart in a folder that stands for a chart repository.
func (f *Folders) isInMirror(s *seed) bool {
	return slices.ContainsFunc(f.named.UnsortedList(), func(url string) bool {
		dir := f.byURL[url]
		return CheckoutOf(dir) != dir && Contains(dir, s.file()) && !Contains(dir, s.folder.shown)
	})
}

// chartLoader takes a values file of the chart's own, or "".
func (f *finder) chartLoader(root folder, dir, valuesFile string, options ChartOptions) func(context.Context, charts.Source) (*Loaded, error) {
	return func(ctx context.Context, how charts.Source) (*Loaded, error) {
		c, err := charts.LocateIn(ctx, root, dir, root.show(dir), how, f.Progress)
		if err != nil {
			return nil, err
		}
		loaded := &Loaded{Release: options.Release, Namespace: options.Namespace, Chart: c, Inputs: append([]string{root.show(dir)}, options.Values.ValueFiles...)}
		if valuesFile == "" {
			flags := options.Values
			flags.ValueFiles = nil
			for _, file := range options.Values.ValueFiles {
				flags.ValueFiles = append(flags.ValueFiles, f.real(file))
			}
			loaded.Values, err = charts.MergeValues(flags)
			return loaded, err
		}
		data, err := root.read(valuesFile)
		if err != nil {
			return nil, err
		}
		loaded.Inputs = append(loaded.Inputs, root.linked(valuesFile))
		var layers charts.Layers
		layers.AddValues(root.show(valuesFile), data)
		loaded.Values, err = layers.Merge()
		return loaded, err
	}
}

// located is a chart, and where the files beside it are read from.
type located struct {
	*chart.Chart
	root folder
	dir  string
	// remote names it if it is an archive, which is then all that there is to read.
	remote string
	// unfetched is true if it stands in for a remote chart.
	unfetched bool
	// inputs lists the files outside it that decide what it is.
	inputs []string
}

// shown gives paths from the top of its repository as the user knows them. A remote chart has none.
func (l located) shown(names []string) (files []string) {
	for _, name := range names {
		if l.remote == "" {
			files = append(files, l.root.show(name))
		}
	}
	return files
}

func (f *finder) gitChart(ctx context.Context, how charts.Source, root folder, dir string) (_ located, err error) {
	if dir, err = inside(".", dir); err != nil {
		return located{}, err
	}
	if !root.has(dir) {
		return located{}, fmt.Errorf("there is no %s", root.show(dir))
	}
	c, err := charts.LocateIn(ctx, root, dir, root.show(dir), how, f.Progress)
	if path.Ext(dir) == ".tgz" {
		return located{Chart: c, dir: ".", remote: root.show(dir)}, err
	}
	return located{Chart: c, root: root, dir: dir}, err
}

// inMirror finds a chart in the folder that stands for its repository.
func (f *finder) inMirror(url, name, version string) (root folder, entry string, err error) {
	if root, err = f.open(f.byURL[sameRepository(url)]); err != nil {
		return root, "", err
	}
	archive := name + "-" + version + ".tgz"
	for _, entry := range []string{archive, name} {
		if fs.ValidPath(entry) && root.has(entry) {
			return root, entry, nil
		}
	}
	return root, "", notChecked("%s, which stands for %s, has neither %s nor %s", root.shown, redact.URL(url), name, archive)
}

// mirror is that of charts.Source.
func (f *finder) mirror(url, name, version string) (*chart.Chart, error) {
	if !f.isMapped(url) {
		return nil, nil
	}
	root, entry, err := f.inMirror(url, name, version)
	if err != nil {
		return nil, err
	}
	return charts.ReadIn(root, entry, root.show(entry))
}

var fetchable = regexp.MustCompile(`^(https?|oci)://`)

// remoteChart fetches from a chart repository, unless that is mapped to a folder of charts or archives.
func (f *finder) remoteChart(ctx context.Context, how charts.Source, url, name, version string) (located, error) {
	found := located{remote: fmt.Sprintf("%s/%s %s", redact.URL(url), name, version), dir: "."}
	if !fs.ValidPath(name) || name == "." {
		return found, fmt.Errorf("%q is no chart's name", name)
	}
	var err error
	switch {
	case f.isMapped(url):
		root, entry, err := f.inMirror(url, name, version)
		if err != nil {
			return found, err
		}
		found.Chart, err = charts.LocateIn(ctx, root, entry, root.show(entry), how, f.Progress)
		return found, err
	case !fetchable.MatchString(url):
		return found, notChecked("its chart's repository %s would need a plugin of Helm's", redact.URL(url))
	case how.Offline:
		found.Chart, found.unfetched = new(chart.Chart), true
	default:
		if _, err := semver.NewConstraint(version); err != nil && version != "" && strings.HasPrefix(url, "oci://") {
			// A tag such as `latest` is no range of versions.
			name, version = name+":"+version, ""
		}
		how.Repo, how.Version = url, version
		found.Chart, err = charts.Locate(ctx, name, how, f.Progress)
	}
	return found, err
}

// read takes a path from the top of the repository, or of a remote chart.
func (l located) read(name string) ([]byte, error) {
	if l.remote == "" {
		return l.root.read(name)
	}
	at := slices.IndexFunc(l.Files, func(file chart.File) bool { return file.Name == name })
	switch {
	case at >= 0:
		return l.Files[at].Data, nil
	case l.unfetched:
		// The name stands in for the content, so that a fingerprint changes with it.
		return json.Marshal(map[string]bool{name: true})
	default:
		return nil, fmt.Errorf("the chart's %s: %w", name, fs.ErrNotExist)
	}
}
