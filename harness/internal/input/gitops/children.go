package gitops

import (
	"cmp"
	"context"
	"crypto/sha256"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// addRelease also takes up the deployers among the release's own objects.
func (f *finder) addRelease(ctx context.Context, r *Release) {
	m := r.declared
	r.finder, r.destination = f, m.destination()
	f.releases = append(f.releases, r)
	m.unit.root.releases = append(m.unit.root.releases, r)
	for _, dir := range m.paths() {
		f.noteRead(m.seed, true, m.seed.folder.show(path.Join(dir, "Chart.yaml")))
	}
	if f.isUnlisted(m.seed) {
		r.Fail(&NotCheckedError{Reason: "the kustomization above it does not list it, so nothing deploys it", IsUntouched: true})
		return
	}
	loaded, err := r.loadOffline(ctx)
	if m.hasFailed = err != nil; m.hasFailed {
		return
	}
	r.namespace, r.HasNoChart, r.needsFetch = loaded.Namespace, loaded.objects != nil, lacksFiles(loaded.Chart)
	if r.Tool != "" {
		f.noteRead(m.seed, true, filepath.Join(loaded.Chart.Origin, "Chart.yaml"))
		f.noteRead(m.seed, true, loaded.manifestFiles...)
	}
	if !r.mayDeployOthers(loaded) {
		return
	}
	objects, err := r.objects(ctx, loaded)
	if m.hasFailed = err != nil; m.hasFailed || !slices.ContainsFunc(objects, (*manifest).deploys) {
		return
	}
	r.DeploysOthers = true
	children := &unit{root: m.unit.root, owner: m, inputs: loaded.Inputs}
	sum := sha256.New()
	for _, object := range objects {
		object.namespace = cmp.Or(object.namespace, loaded.Namespace)
		if r.Tool == "" && f.Chart.Namespace == "" && object.namespace == loaded.Namespace {
			// That of a chart by itself is made up, so the object may be in any.
			object.namespace = ""
		}
		f.add(object, children, m.seed)
		if !IsForTool(object.GroupKind) {
			sum.Write(object.json)
		}
	}
	// A change to one of the others is none to this one.
	r.fingerprint = string(sum.Sum(m.json))
	if !slices.ContainsFunc(objects, func(object *manifest) bool { return !IsForTool(object.GroupKind) && object.Kind != "Namespace" }) {
		r.Fail(hasNoChart("it only deploys other releases, which have rows of their own"))
	}
}

// lacksFiles is true for a chart that was read offline, and of which something is remote.
func lacksFiles(c *chart.Chart) bool {
	if len(c.Files) == 0 {
		return true
	}
	parsed, err := c.Parse()
	return err == nil && len(chart.MissingDependencies(parsed)) > 0
}

var deployerField = regexp.MustCompile(`\b(repoURL|sourceRef|chartRef)\b`)

// mayDeployOthers only saves the fetching and rendering of every chart. A check refuses a release whose deployers were missed here.
func (r *Release) mayDeployOthers(loaded *Loaded) bool {
	mayDeclare := func(file chart.File) bool { return path.Ext(file.Name) == ".tgz" || declaresRelease.Match(file.Data) }
	if slices.ContainsFunc(loaded.Chart.Files, mayDeclare) || declaresRelease.Match(loaded.Values.YAML) {
		return true
	}
	return r.needsFetch && (deployerField.Match(loaded.Values.YAML) || deployerField.Match(loaded.Chart.File("values.yaml")))
}

// objects returns what the release applies.
func (r *Release) objects(ctx context.Context, loaded *Loaded) (objects []*manifest, err error) {
	if loaded.objects != nil {
		return loaded.objects, nil
	}
	if r.needsFetch {
		if loaded, err = r.Load(ctx); err != nil {
			return nil, err
		}
	}
	return r.finder.rendered(ctx, loaded, r.declared.place)
}

// rendered takes the place of the objects whose template is no file of the user's.
func (f *finder) rendered(ctx context.Context, loaded *Loaded, elsewhere place) (objects []*manifest, err error) {
	release := chart.Release{Name: loaded.Release, Namespace: loaded.Namespace, Kubernetes: f.Renderers.Kubernetes}
	rendering, err := f.Renderers.Render(ctx, loaded.Chart, loaded.Values, release)
	if err != nil {
		return nil, err
	}
	for _, d := range rendering.Documents {
		text, err := d.Content.MarshalJSON()
		if err != nil {
			return nil, err
		}
		at := elsewhere
		if loaded.Remote == "" && slices.ContainsFunc(loaded.Chart.Files, func(file chart.File) bool { return file.Name == d.Template && !file.Added }) {
			at = place{filepath.Join(loaded.Chart.Origin, d.Template), d.Line}
		}
		objects = append(objects, newManifest(at, d.Content.GroupVersionKind().GroupKind(), text))
	}
	return objects, nil
}
