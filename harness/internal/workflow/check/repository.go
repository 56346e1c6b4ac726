package check

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// RepositoryRequest is a check of the releases that some files and folders declare.
type RepositoryRequest struct {
	// ChartRequest has the flags. Its Steps, Probes, Release and Namespace are empty unless the user gave them, and so are Options.Engines.
	ChartRequest
	Options      trial.Options
	Config       config.Config
	Paths        []string
	Stdin        []byte
	Sources      map[string]string
	ChangedSince string
	// Only holds patterns for the names of the releases to check, or is empty for all.
	Only []string
}

// DefaultSteps are those of a check.
var DefaultSteps = []string{"install", "upgrade", "uninstall"}

// Repository is the releases that are to be checked. It must be closed.
type Repository struct {
	RepositoryRequest
	Releases []*gitops.Release
	folders  *gitops.Folders
	// now is the build of the working tree, and since what --changed-since adds to that. It is nil without the flag.
	now   gitops.Build
	since *comparison
	// offers and schemas keep what has been worked out for one release, for the next.
	offers  map[*gitops.Release][]chart.Document
	schemas map[engine.Choice]gitops.Schema
	// chart is the one release, if the user named a chart.
	chart *Subject
}

// OfChart is the repository whose one release is the subject. The options must name its engines.
func OfChart(subject *Subject, options trial.Options) *Repository {
	return &Repository{RepositoryRequest: RepositoryRequest{Options: options}, Releases: []*gitops.Release{{Name: subject.Name}}, chart: subject}
}

// Open finds the releases, and leaves out those that a change does not touch.
func (q RepositoryRequest) Open(ctx context.Context) (_ *Repository, err error) {
	r := &Repository{RepositoryRequest: q, offers: map[*gitops.Release][]chart.Document{}, schemas: map[engine.Choice]gitops.Schema{}}
	expansion := expansion{options: q.Options}
	expansion.options.Engines = slices.Concat(q.Options.Engines, q.Config.Engines)
	defer func() {
		if err = errors.Join(err, expansion.close()); err != nil {
			err = errors.Join(err, r.Close())
		}
	}()
	if err := r.requestFor(new(gitops.Release), &gitops.Loaded{Release: "any", Namespace: "any"}).validate(); err != nil {
		return nil, err
	}
	sources := map[string]string{}
	maps.Copy(sources, q.Config.Sources)
	maps.Copy(sources, q.Sources)
	if r.folders, err = gitops.OpenFolders(ctx, q.Paths[0], sources); err != nil {
		return nil, err
	}
	request := gitops.Request{
		Paths:     q.Paths,
		Stdin:     q.Stdin,
		Expand:    expansion.expand,
		Chart:     gitops.ChartOptions{Release: q.Release, Namespace: q.Namespace, Values: q.Values},
		Source:    q.Source,
		Renderers: q.Options.RenderersWithoutCluster(),
		Progress:  q.Options.Progress.Note,
		Cluster:   q.Config.Cluster,
		Variables: q.Config.Variables,
	}
	if cache, err := q.Options.Cache(); err == nil {
		request.Source.Cache = filepath.Join(cache.Dir, "charts")
	}
	if r.now, err = r.folders.Find(ctx, request); err != nil {
		return nil, err
	}
	r.Releases = slices.Clone(r.now.Releases)
	if q.ChangedSince != "" {
		if err := r.compare(ctx, request); err != nil {
			return nil, err
		}
	}
	if err := r.choose(); err != nil || r.since == nil {
		return r, err
	}
	r.keepChanged(ctx)
	return r, context.Cause(ctx)
}

func (r *Repository) isChosen(release *gitops.Release) bool {
	return len(r.Only) == 0 || slices.ContainsFunc(r.Only, func(pattern string) bool { return config.Matches(pattern, release.Name) })
}

// choose applies Only, and refuses the flags that would be ignored.
func (r *Repository) choose() error {
	if len(r.Releases) == 0 {
		return fault.Inputf("%s: there is no chart, Application, ApplicationSet or HelmRelease", strings.Join(r.Paths, ", "))
	}
	isDeployed := slices.ContainsFunc(r.Releases, func(release *gitops.Release) bool { return release.Tool != "" })
	if isDeployed && ((r.Release != "" && !r.adoptsAtOnce()) || r.Namespace != "") {
		return fault.Inputf("--release and --namespace are for charts: an Application or HelmRelease names its own. With --steps install,adopt, --release is the name that Helm had")
	}
	for _, pattern := range r.Only {
		if !slices.ContainsFunc(r.Releases, func(release *gitops.Release) bool { return config.Matches(pattern, release.Name) }) {
			return fault.Inputf("--only %s: no release has that name", pattern)
		}
	}
	r.Releases = slices.DeleteFunc(r.Releases, func(release *gitops.Release) bool { return !r.isChosen(release) })
	return nil
}

// Close lets go of the folders.
func (r *Repository) Close() error {
	if r.folders == nil {
		return nil
	}
	return r.folders.Close()
}

// enginesFor is by default the tool that deploys the release, and Helm for comparison.
func (r *Repository) enginesFor(release *gitops.Release) []string {
	switch configured := r.Config.For(release.Name).Engines; {
	case len(r.Options.Engines) > 0:
		return r.Options.Engines
	case len(configured) > 0:
		return configured
	case release.Tool == "":
		return engines.ForCheck()
	case release.HasNoChart:
		return []string{engines.NewestLine(release.Tool).String()}
	default:
		return []string{engines.NewestLine(trace.Helm.Name).String(), engines.NewestLine(release.Tool).String()}
	}
}

// RunOptions has every engine that any of the releases needs.
func (r *Repository) RunOptions() trial.Options {
	options := r.Options
	options.Engines = nil
	for _, release := range r.Releases {
		if !release.OnlyListed && r.Config.WhySkipped(release.Name) == "" {
			options.Engines = append(options.Engines, r.enginesFor(release)...)
		}
	}
	return options
}

// requestFor lays the flags over hookdiff.yaml.
func (r *Repository) requestFor(release *gitops.Release, loaded *gitops.Loaded) ChartRequest {
	q := r.WithConfig(r.Config.For(release.Name))
	q.Release, q.Namespace = loaded.Release, loaded.Namespace
	// --assume is for every release, so each takes what fits it.
	if own, err := catalogue.ReadAssumptions(q.AssumeFile); err == nil && len(r.now.Releases) > 1 {
		q.Configured.Assume = slices.Concat(q.Configured.Assume, own.Entries)
		q.AssumeFile = ""
	}
	return q
}

// WithConfig fills in what the flags leave open.
func (q ChartRequest) WithConfig(configured config.Release) ChartRequest {
	q.Configured = configured
	q.Probes = cmp.Or(q.Probes, configured.Probes)
	if q.Steps == nil {
		q.Steps = configured.Steps
	}
	if q.Steps == nil {
		q.Steps = DefaultSteps
	}
	return q
}
