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

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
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
		Destination    struct{ Namespace, Server, Name string }
	}
}

type source struct {
	RepoURL        string           `json:"repoURL"`
	Path           string           `json:"path"`
	TargetRevision string           `json:"targetRevision"`
	Chart          string           `json:"chart"`
	Ref            string           `json:"ref"`
	Helm           spec.HelmSource  `json:"helm"`
	Plugin         *struct{}        `json:"plugin"`
	Kustomize      *kustomizeSource `json:"kustomize"`
	Directory      *directorySource `json:"directory"`
}

// compareOptions is the one annotation of an Application that changes what a sync does.
const compareOptions = "argocd.argoproj.io/compare-options"

func (f *finder) application(m *manifest) *Release {
	release := m.row()
	release.Tool = trace.ArgoCD.Name
	release.load = func(ctx context.Context, how charts.Source) (*Loaded, error) { return f.loadApplication(ctx, how, m) }
	return release
}

// renderingSources leaves out those that only hold value files.
func (app application) renderingSources() ([]source, error) {
	sources := app.Spec.Sources
	if len(sources) == 0 && app.Spec.Source != nil {
		sources = []source{*app.Spec.Source}
	}
	rendering := slices.DeleteFunc(slices.Clone(sources), func(s source) bool { return s.Ref != "" && s.Path == "" && s.Chart == "" })
	switch {
	case app.Spec.SourceHydrator != nil:
		return nil, notChecked("it syncs what Argo CD's hydrator has pushed, and no chart")
	case len(rendering) == 0 || app.Metadata.Name == "" || rendering[0].RepoURL == "":
		return nil, notChecked("it lacks a name or a source, as a patch for another Application does")
	default:
		return rendering, nil
	}
}

func (app application) namespace() string {
	return cmp.Or(app.Spec.Destination.Namespace, metav1.NamespaceDefault)
}

// isChart follows Argo CD: a source's own settings say what it is, and without any, a kustomization goes before a Chart.yaml.
func (s source) isChart(root folder, dir string) bool {
	if s.Kustomize != nil || s.Directory != nil {
		return false
	}
	hasChart := root.has(path.Join(dir, "Chart.yaml")) || path.Ext(dir) == ".tgz"
	return hasChart && (!reflect.ValueOf(s.Helm).IsZero() || kustomize.FileIn(root, dir) == "")
}

// loadApplication hands Argo CD the first chart as it is. What the other sources give is built here, and added to that.
func (f *finder) loadApplication(ctx context.Context, how charts.Source, m *manifest) (*Loaded, error) {
	var app application
	if err := cmp.Or(m.decode(&app), f.checkSubstitution(m)); err != nil {
		return nil, err
	}
	sources, err := app.renderingSources()
	if err != nil {
		return nil, err
	}
	var loaded *Loaded
	var others built
	for _, s := range sources {
		own, err := f.loadSource(ctx, how, app, s, &others)
		if err == nil && own != nil && loaded != nil {
			err = f.addRendered(ctx, own, m.place, how.Offline, &others)
		}
		if err != nil {
			return nil, err
		}
		loaded = cmp.Or(loaded, own)
	}
	if loaded == nil {
		if loaded, err = others.withoutChart(app); err != nil {
			return nil, err
		}
	}
	if err := others.addTo(loaded); err != nil {
		return nil, err
	}
	own := &loaded.Deployment.Application
	own.Name, own.Spec, own.Written = app.Metadata.Name, app.Spec.ApplicationSpec, m.spec()
	own.HasNoNamespace = app.Spec.Destination.Namespace == ""
	if options, set := app.Metadata.Annotations[compareOptions]; set {
		own.Annotations = map[string]string{compareOptions: options}
	}
	// Argo CD 2 does not know `enabled`, and would take such a policy for one that is on.
	if automated := own.Spec.SyncPolicy.Automated; automated != nil && !spec.Chosen(automated.Enabled, true) {
		own.Spec.SyncPolicy.Automated = nil
	}
	own.Settings = f.settingsFor(m)
	loaded.Deployment.Tool = trace.ArgoCD.Name
	loaded.Deployment.MakesNamespace = slices.Contains(own.Spec.SyncPolicy.SyncOptions, "CreateNamespace=true")
	return loaded, nil
}

var errPlugin = notChecked("its source is rendered by a plugin, and hookdiff runs none")

// loadSource returns a source that is a chart. Any other it builds, and adds to others.
func (f *finder) loadSource(ctx context.Context, how charts.Source, app application, s source, others *built) (_ *Loaded, err error) {
	if s.Plugin != nil {
		return nil, errPlugin
	}
	found := located{Chart: new(chart.Chart)}
	isRemote := s.Chart != "" || (strings.HasPrefix(s.RepoURL, "oci://") && !f.isMapped(s.RepoURL))
	if isRemote {
		found, err = f.sourceChart(ctx, how, s)
	} else if found.root, err = f.repository(ctx, s.RepoURL, s.TargetRevision); err == nil {
		found.dir, err = inside(".", s.Path)
	}
	if err != nil {
		return nil, err
	}
	switch s, err = withOverrides(s, found, app.Metadata.Name); {
	case err != nil:
		return nil, err
	case s.Plugin != nil:
		return nil, errPlugin
	case isRemote:
	case !s.isChart(found.root, found.dir):
		return nil, f.buildSource(ctx, s, found, others)
	default:
		if found, err = f.gitChart(ctx, how, found.root, found.dir); err != nil {
			return nil, err
		}
	}
	// They would name the value files by their old paths.
	found.Files = slices.DeleteFunc(found.Files, func(file chart.File) bool { return slices.Contains(overrideFiles(app.Metadata.Name), file.Name) })
	return f.withValues(ctx, app, s, found)
}

func (f *finder) withValues(ctx context.Context, app application, s source, found located) (_ *Loaded, err error) {
	namespace := app.namespace()
	if s.Helm.Namespace != "" && s.Helm.Namespace != namespace {
		return nil, notChecked("it renders for the namespace %s and deploys to %s, and a Helm release has only one", s.Helm.Namespace, namespace)
	}
	// With any setting of Helm's, Argo CD never guesses at another tool.
	s.Helm.ReleaseName = cmp.Or(s.Helm.ReleaseName, app.Metadata.Name)
	loaded := &Loaded{Release: s.Helm.ReleaseName, Namespace: namespace, Chart: found.Chart, Remote: found.remote}
	loaded.Deployment.Application.Helm = &s.Helm
	reader := valuesReader{finder: f, chart: found, sources: app.Spec.Sources, own: &loaded.Deployment.Application, environment: environment(app, namespace, s)}
	loaded.Values, err = reader.merge(ctx)
	loaded.Inputs = append(reader.inputs, found.Origin)
	return loaded, err
}

func (f *finder) sourceChart(ctx context.Context, how charts.Source, s source) (located, error) {
	url := s.RepoURL
	switch {
	case strings.HasPrefix(url, "oci://") && (s.Chart == "" || path.Base(url) == s.Chart):
		// From Argo CD 3.1 on, such a URL is the chart's own.
		at := strings.LastIndex(url, "/")
		return f.remoteChart(ctx, how, url[:at], url[at+1:], s.TargetRevision)
	case !strings.Contains(url, "://"):
		url = "oci://" + url
	}
	return f.remoteChart(ctx, how, url, s.Chart, s.TargetRevision)
}

func overrideFiles(application string) []string {
	return []string{".argocd-source.yaml", ".argocd-source-" + application + ".yaml"}
}

// withOverrides merges the chart's .argocd-source files into the source, as Argo CD does.
func withOverrides(s source, found located, application string) (source, error) {
	for _, name := range overrideFiles(application) {
		data, err := found.read(path.Join(found.dir, name))
		if errors.Is(err, fs.ErrNotExist) || found.unfetched {
			continue
		} else if err != nil {
			return s, err
		}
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
	return s, nil
}
