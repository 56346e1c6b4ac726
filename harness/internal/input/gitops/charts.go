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

// chartReleases has one for each ci/*-values.yaml, as chart-testing does. A chart that the user named by itself is one release.
func (f *finder) chartReleases(root folder, dir string, byItself bool) []Release {
	metadata := path.Join(dir, "Chart.yaml")
	var head struct{ Name, Type string }
	// Loading reports a Chart.yaml that cannot be read.
	text, _ := root.read(metadata)
	_ = yaml.Unmarshal(text, &head)
	name := cmp.Or(head.Name, path.Base(absolute(root.show(dir))))
	if head.Type == "library" && !byItself {
		return nil
	}
	// With names of their own, the charts can share a cluster.
	own := strings.Trim(notInName.ReplaceAllString(strings.ToLower(name[:min(len(name), 40)]), "-"), "-")
	options := ChartOptions{Release: cmp.Or(f.Chart.Release, own), Namespace: cmp.Or(f.Chart.Namespace, own), Values: f.Chart.Values}
	entries, _ := fs.ReadDir(root, path.Join(dir, "ci"))
	var releases []Release
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "-values.yaml") && !byItself {
			file := path.Join(dir, "ci", entry.Name())
			releases = append(releases, Release{Name: name + "/" + entry.Name(), File: root.show(file), load: f.chartLoader(root, dir, file, options)})
		}
	}
	if len(releases) == 0 {
		return []Release{{Name: name, File: root.show(metadata), load: f.chartLoader(root, dir, "", options)}}
	}
	return releases
}

// chartLoader takes a values file of the chart's own, or "".
func (f *finder) chartLoader(root folder, dir, valuesFile string, options ChartOptions) func(context.Context, loading) (*Loaded, error) {
	return func(ctx context.Context, how loading) (*Loaded, error) {
		c, err := charts.LocateIn(ctx, root, dir, root.show(dir), how.source, how.progress)
		if err != nil {
			return nil, err
		}
		loaded := &Loaded{Release: options.Release, Namespace: options.Namespace, Chart: c}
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
}

func (f *finder) gitChart(ctx context.Context, how loading, url, dir string) (located, error) {
	root, err := f.repository(url)
	if err != nil {
		return located{}, err
	}
	if dir, err = inside(".", dir); err != nil {
		return located{}, err
	}
	isChart := root.has(path.Join(dir, "Chart.yaml")) || path.Ext(dir) == ".tgz"
	switch {
	case !root.has(dir):
		return located{}, fmt.Errorf("there is no %s", root.show(dir))
	case !isChart && mayInflateChart(root, dir, nil):
		return located{}, notChecked("its source %s needs Kustomize, and may bring a chart that way", root.show(dir))
	case !isChart:
		return located{}, hasNoChart("its source %s is no Helm chart", root.show(dir))
	}
	c, err := charts.LocateIn(ctx, root, dir, root.show(dir), how.source, how.progress)
	if path.Ext(dir) == ".tgz" {
		return located{Chart: c, dir: ".", remote: root.show(dir)}, err
	}
	return located{Chart: c, root: root, dir: dir}, err
}

var fetchable = regexp.MustCompile(`^(https?|oci)://`)

// remoteChart fetches from a chart repository, unless that is mapped to a folder of charts or archives.
func (f *finder) remoteChart(ctx context.Context, how loading, url, name, version string) (located, error) {
	found := located{remote: fmt.Sprintf("%s/%s %s", redact.URL(url), name, version), dir: "."}
	if !fs.ValidPath(name) || name == "." {
		return found, fmt.Errorf("%q is no chart's name", name)
	}
	var err error
	switch {
	case f.isMapped(url):
		root, err := f.repository(url)
		if err != nil {
			return found, err
		}
		if archive := name + "-" + version + ".tgz"; root.has(archive) {
			name = archive
		} else if !root.has(name) {
			return found, notChecked("%s, which stands for %s, has neither %s nor %s", root.shown, redact.URL(url), name, archive)
		}
		found.Chart, err = charts.LocateIn(ctx, root, name, root.show(name), how.source, how.progress)
		return found, err
	case !fetchable.MatchString(url):
		return found, notChecked("its chart's repository %s would need a plugin of Helm's", redact.URL(url))
	case how.source.Offline:
		found.Chart, found.unfetched = new(chart.Chart), true
	default:
		how.source.Repo, how.source.Version = url, version
		found.Chart, err = charts.Locate(ctx, name, how.source, how.progress)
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
