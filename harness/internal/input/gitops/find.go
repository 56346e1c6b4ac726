package gitops

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Request is what to look at.
type Request struct {
	Paths []string
	// Stdin is all of standard input, if Paths has it.
	Stdin []byte
	// Expand has a running Argo CD make Applications of an ApplicationSet. It is called only for one that can be.
	Expand func(context.Context, spec.ApplicationSet) ([]json.RawMessage, error)
	// Chart is how to release a path that is itself a chart.
	Chart ChartOptions
	// Source has the user's flags for remote charts.
	Source    charts.Source
	Renderers chart.Renderers
	Progress  func(string)
	// Cluster lists files of objects that only the cluster has, and Variables has the values that only it has.
	Cluster   []string
	Variables map[string]string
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

// Build is all that the input deploys, at one revision.
type Build struct {
	Releases []*Release
	*finder
}

// finder builds what the paths hold.
type finder struct {
	Request
	*Folders
	seeds []*seed
	// declared has the objects of each file as it is written.
	declared map[string][]*manifest
	// listed holds the files and folders that kustomizations name.
	listed sets.Set[string]
	// readers maps a file to the seeds whose builds have read it, and deployedFiles holds those that a deployer's did.
	readers       map[string][]*seed
	deployedFiles sets.Set[string]
	roots         map[string]*root
	// built has every object by its kind and name, and given those of Request.Cluster.
	built map[reference][]*manifest
	given []*manifest
	// kustomizations and others wait to be built.
	kustomizations, others []*manifest
	releases               []*Release
	// failed holds the files that could not be read or built, so that what they deploy is not known.
	failed sets.Set[string]
	// substitutes is true if a Kustomization anywhere in the checkout fills in variables.
	substitutes func() bool
}

// Find builds the paths as Flux and Argo CD would, and returns their releases. A path that declares none gives its charts.
func (f *Folders) Find(ctx context.Context, request Request) (Build, error) {
	request.Source.Confined = true
	finder := &finder{
		Request:       request,
		Folders:       f,
		declared:      map[string][]*manifest{},
		listed:        sets.New[string](),
		readers:       map[string][]*seed{},
		deployedFiles: sets.New[string](),
		roots:         map[string]*root{},
		built:         map[reference][]*manifest{},
		failed:        sets.New[string](),
	}
	finder.Source.Mirror = finder.mirror
	finder.substitutes = sync.OnceValue(func() bool { return finder.hasSubstitution(ctx) })
	for _, path := range request.Paths {
		if err := finder.scan(ctx, path); err != nil {
			return Build{}, cmp.Or(context.Cause(ctx), fault.Input(err))
		}
	}
	if err := cmp.Or(finder.readGiven(), finder.buildSeeds(ctx)); err != nil {
		return Build{}, err
	}
	finder.releases = slices.DeleteFunc(finder.releases, (*Release).isRedundant)
	slices.SortStableFunc(finder.releases, func(a, b *Release) int { return cmp.Compare(a.File, b.File) })
	nameUniquely(finder.releases)
	return Build{Releases: finder.releases, finder: finder}, nil
}

func (f *finder) readGiven() error {
	for _, file := range f.Cluster {
		data, err := os.ReadFile(file)
		if err != nil {
			return fault.Input(err)
		}
		objects, err := readManifests(data, file)
		if err != nil {
			return fault.Inputf("%s: %w", file, err)
		}
		f.given = append(f.given, objects...)
	}
	return nil
}

// mostReleases ends charts that deploy each other under ever new names.
const mostReleases = 20000

// drain builds until nothing waits. Kustomizations go first, since they bring what the others refer to.
func (f *finder) drain(ctx context.Context) error {
	for len(f.kustomizations)+len(f.others) > 0 && ctx.Err() == nil {
		if len(f.releases) > mostReleases {
			return fault.Inputf("the input is over the limit of %d releases", mostReleases)
		}
		if len(f.kustomizations) > 0 {
			next := max(0, slices.IndexFunc(f.kustomizations, f.hasItsInputs))
			m := f.kustomizations[next]
			f.kustomizations = slices.Delete(f.kustomizations, next, next+1)
			f.buildKustomization(ctx, m)
			continue
		}
		m := f.others[0]
		f.others = f.others[1:]
		switch {
		case m.is(kindApplication):
			f.addRelease(ctx, f.application(m))
		case m.is(kindHelmRelease):
			f.addRelease(ctx, f.helmRelease(m))
		default:
			if err := f.applicationSet(ctx, m); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}
