package trial

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Renderers lets the engines decide what renders. A chart that Helm's library refuses goes to the Helm of each engine,
// and then, if it may look something up, to the Helm of each engine that runs Helm on a cluster that holds the setup. Nothing is got or started before.
func (o Options) Renderers() chart.Renderers {
	renderers := o.RenderersWithoutCluster()
	for _, r := range o.engineRenderers() {
		if trace.ToolNamed(r.choice.Tool).RunsHelm {
			renderers.Ways = append(renderers.Ways, r.onCluster)
		}
	}
	return renderers
}

// RenderersWithoutCluster is for the commands that never start one.
func (o Options) RenderersWithoutCluster() chart.Renderers {
	renderers := o.LibraryAlone()
	for _, r := range o.engineRenderers() {
		renderers.Ways = append(renderers.Ways, r.withoutCluster)
	}
	return renderers
}

// LibraryAlone needs no program.
func (o Options) LibraryAlone() chart.Renderers {
	return chart.Renderers{Kubernetes: o.KubernetesVersion(), Ways: []chart.Renderer{o.Library.Render}}
}

func (o Options) engineRenderers() []engineRenderer {
	// Validate reports a list that does not parse.
	choices, _ := engines.Parse(o.Engines)
	var all []engineRenderer
	for _, choice := range choices {
		all = append(all, engineRenderer{options: o, choice: choice})
	}
	return all
}

type engineRenderer struct {
	options Options
	choice  engine.Choice
}

func (r engineRenderer) withoutCluster(ctx context.Context, c *chart.Chart, values chart.Values, release chart.Release) (*chart.Rendering, error) {
	return r.template(ctx, "", c, values, release)
}

// template runs the engine's Helm. With a kubeconfig, `lookup` asks that cluster.
func (r engineRenderer) template(ctx context.Context, kubeconfig string, c *chart.Chart, values chart.Values, release chart.Release) (*chart.Rendering, error) {
	cache, err := r.options.Cache()
	if err != nil {
		return nil, err
	}
	renderer, err := engines.Renderer(ctx, cache, r.choice)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "hookdiff-render-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := proc.Spec{Path: renderer.Path, Dir: dir, Env: engine.Environment(dir, "")}
	if kubeconfig != "" {
		program.Args = []string{"--dry-run=server", "--kubeconfig", kubeconfig}
	}
	return r.options.Library.RenderWithProgram(ctx, c, program, renderer.Version, values, release)
}

// onCluster uses the embedded cluster whichever the run will, since no Pod has to run.
func (r engineRenderer) onCluster(ctx context.Context, c *chart.Chart, values chart.Values, release chart.Release) (_ *chart.Rendering, err error) {
	if !c.Code(values).All().Calls("lookup") {
		return nil, chart.ErrNothingToAdd
	}
	r.options.Progress.Note("the chart does not render without a cluster, and may use `lookup`: trying on one")
	cache, err := r.options.Cache()
	if err != nil {
		return nil, err
	}
	setup := run.Setup{Cluster: results.Cluster{Type: results.EmbeddedCluster}, Progress: r.options.Progress}
	if setup.Provider, err = EmbeddedProvider(ctx, cache, release.Kubernetes); err != nil {
		return nil, err
	}
	session := run.NewSession(ctx, setup)
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := session.Start(nil); err != nil {
		return nil, err
	}
	if err := session.Apply(release.Namespace, slices.Concat(namespacesOf(release), release.Setup, c.CRDs(values))); err != nil {
		return nil, err
	}
	kubeconfig, _ := session.Access()
	return r.template(ctx, kubeconfig, c, values, release)
}

// namespacesOf returns the release's namespace and those that its setup uses.
func namespacesOf(release chart.Release) []*unstructured.Unstructured {
	names := sets.New(release.Namespace)
	for _, object := range release.Setup {
		names.Insert(cmp.Or(object.GetNamespace(), release.Namespace))
	}
	var namespaces []*unstructured.Unstructured
	for _, name := range sets.List(names) {
		namespace := new(unstructured.Unstructured)
		namespace.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Namespace"))
		namespace.SetName(name)
		namespaces = append(namespaces, namespace)
	}
	return namespaces
}
