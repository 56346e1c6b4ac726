package gitops

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// application is what is read of Argo CD's.
type application struct {
	Metadata metav1.ObjectMeta
	Spec     struct {
		spec.ApplicationSpec
		Project        string
		Source         *source
		Sources        []source
		SourceHydrator json.RawMessage
		Destination    struct{ Namespace string }
	}
}

type source struct {
	RepoURL        string          `json:"repoURL"`
	Path           string          `json:"path"`
	TargetRevision string          `json:"targetRevision"`
	Chart          string          `json:"chart"`
	Ref            string          `json:"ref"`
	Helm           spec.HelmSource `json:"helm"`
	Plugin         *struct{}       `json:"plugin"`
	Kustomize      *struct{}       `json:"kustomize"`
	Directory      *struct{}       `json:"directory"`
}

// compareOptions is the one annotation of an Application that changes what a sync does.
const compareOptions = "argocd.argoproj.io/compare-options"

func (f *finder) application(m manifest) Release {
	load := func(ctx context.Context, how loading) (*Loaded, error) {
		var app application
		if err := m.decode(&app); err != nil {
			return nil, err
		}
		return f.loadApplication(ctx, how, app)
	}
	return Release{Name: m.title(), File: m.file, Line: m.line, Tool: trace.ArgoCD.Name, declared: m.json, load: load}
}

// renderingSource returns the one source that renders anything.
func (app application) renderingSource() (source, error) {
	sources := app.Spec.Sources
	if len(sources) == 0 && app.Spec.Source != nil {
		sources = []source{*app.Spec.Source}
	}
	rendering := slices.DeleteFunc(slices.Clone(sources), func(s source) bool { return s.Ref != "" && s.Path == "" && s.Chart == "" })
	switch {
	case app.Spec.SourceHydrator != nil:
		return source{}, notChecked("it syncs what Argo CD's hydrator has pushed, and no chart")
	case len(rendering) == 0 || app.Metadata.Name == "" || rendering[0].RepoURL == "":
		return source{}, notChecked("it lacks a name or a source, as a patch for another Application does")
	case len(rendering) > 1:
		return source{}, notChecked("%d of its sources render objects, and Helm can install only one chart as a release", len(rendering))
	default:
		return rendering[0], rendering[0].checkIsHelm()
	}
}

func (s source) checkIsHelm() error {
	switch {
	case s.Plugin != nil:
		return notChecked("its source is rendered by a plugin, and hookdiff runs none")
	case s.Directory != nil:
		return hasNoChart("its source is no Helm chart")
	default:
		return nil
	}
}

// isKustomized is true where the source asks for Kustomize, and where Argo CD, left to guess, takes Kustomize before Helm.
func (s source) isKustomized(found located) bool {
	hasFile := func(name string) bool {
		data, _ := found.read(path.Join(found.dir, name))
		return data != nil && !found.unfetched
	}
	return s.Kustomize != nil || reflect.ValueOf(s.Helm).IsZero() && slices.ContainsFunc(kustomizationFiles, hasFile)
}

func (f *finder) loadApplication(ctx context.Context, how loading, app application) (*Loaded, error) {
	s, err := app.renderingSource()
	if err != nil {
		return nil, err
	}
	found, err := f.sourceChart(ctx, how, s)
	if err != nil {
		return nil, err
	}
	if s, err = withOverrides(s, found, app.Metadata.Name); err != nil {
		return nil, err
	}
	namespace := cmp.Or(app.Spec.Destination.Namespace, metav1.NamespaceDefault)
	if s.isKustomized(found) {
		return nil, notChecked("its source has a kustomization, so Argo CD renders it with Kustomize")
	}
	if s.Helm.Namespace != "" && s.Helm.Namespace != namespace {
		return nil, notChecked("it renders for the namespace %s and deploys to %s, and a Helm release has only one", s.Helm.Namespace, namespace)
	}
	// With any setting of Helm's, Argo CD never guesses at another tool.
	s.Helm.ReleaseName = cmp.Or(s.Helm.ReleaseName, app.Metadata.Name)
	own := spec.Application{Name: app.Metadata.Name, Spec: app.Spec.ApplicationSpec, Helm: &s.Helm}
	if options, set := app.Metadata.Annotations[compareOptions]; set {
		own.Annotations = map[string]string{compareOptions: options}
	}
	// Argo CD 2 does not know `enabled`, and would take such a policy for one that is on.
	if automated := own.Spec.SyncPolicy.Automated; automated != nil && !spec.Chosen(automated.Enabled, true) {
		own.Spec.SyncPolicy.Automated = nil
	}
	loaded := &Loaded{
		Release:   s.Helm.ReleaseName,
		Namespace: namespace,
		Chart:     found.Chart,
		Remote:    found.remote,
	}
	reader := valuesReader{finder: f, chart: found, sources: app.Spec.Sources, own: &own, environment: environment(app, namespace, s)}
	loaded.Values, err = reader.merge()
	loaded.Deployment.Application = own
	return loaded, err
}

func (f *finder) sourceChart(ctx context.Context, how loading, s source) (located, error) {
	url := s.RepoURL
	switch {
	case strings.HasPrefix(url, "oci://") && s.Chart == "":
		// From Argo CD 3.1 on, the URL may be the chart's own.
		at := strings.LastIndex(url, "/")
		return f.remoteChart(ctx, how, url[:at], url[at+1:], s.TargetRevision)
	case s.Chart == "":
		return f.gitChart(ctx, how, url, s.Path)
	case !strings.Contains(url, "://"):
		url = "oci://" + url
	}
	return f.remoteChart(ctx, how, url, s.Chart, s.TargetRevision)
}

// withOverrides merges the chart's .argocd-source files into the source, as Argo CD does, and takes them out of the chart.
// They would name the value files by their old paths.
func withOverrides(s source, found located, application string) (source, error) {
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + application + ".yaml"} {
		data, err := found.read(path.Join(found.dir, name))
		if errors.Is(err, fs.ErrNotExist) || found.unfetched {
			continue
		} else if err != nil {
			return s, err
		}
		found.Files = slices.DeleteFunc(found.Files, func(file chart.File) bool { return file.Name == name })
		patch, patchErr := yaml.YAMLToJSON(data)
		if string(patch) == "null" {
			continue
		}
		text, textErr := json.Marshal(s)
		text, mergeErr := jsonpatch.MergePatch(text, patch)
		s = source{}
		if errors.Join(patchErr, textErr, mergeErr, json.Unmarshal(text, &s)) != nil {
			return s, fmt.Errorf("the chart's %s is no patch for an Application's source", name)
		}
	}
	return s, s.checkIsHelm()
}
