// Package charts finds and fetches charts, and renders each once beforehand: to refuse a bad one early and to know what it declares.
// That rendering is never a result.
package charts

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/repo"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Source is Helm's flags for finding a chart.
type Source struct {
	Repo, Version             string
	Username, Password        string
	CAFile, CertFile, KeyFile string
	InsecureSkipTLSVerify     bool
	PlainHTTP                 bool
	PassCredentials           bool
	// Confined is for a chart that a file names, and not the user's own command line: no plugin of Helm's may fetch it.
	Confined bool
	// Offline leaves out the dependencies that would have to be fetched.
	Offline bool
	// Mirror returns the chart from the folder that stands for its repository, or nil if none does. It may be nil.
	Mirror func(repository, name, version string) (*chart.Chart, error)
	// Cache is the folder that keeps fetched archives by their digest, or "".
	Cache string
}

// Locate reads a folder or archive, or fetches a chart as `helm pull` would, and adds the dependencies that it
// lacks. Nothing is fetched later, where the user would not see it. Helm's settings are read and never written.
func Locate(ctx context.Context, reference string, source Source, progress func(string)) (*chart.Chart, error) {
	c, packed, err := read(ctx, reference, source, progress)
	if err != nil {
		return nil, err
	}
	return builder{Chart: c, location: reference, source: source, progress: progress}.complete(ctx, packed)
}

// LocateIn is Locate for a folder or an archive inside fsys, outside which nothing is read. origin names it in messages.
func LocateIn(ctx context.Context, fsys fs.FS, name, origin string, source Source, progress func(string)) (*chart.Chart, error) {
	c, err := ReadIn(fsys, name, origin)
	if err != nil {
		return nil, err
	}
	return builder{Chart: c, location: name, fsys: fsys, source: source, progress: progress}.complete(ctx, path.Ext(name) == ".tgz")
}

// complete adds the dependencies that the chart lacks.
func (b builder) complete(ctx context.Context, packed bool) (*chart.Chart, error) {
	c := b.Chart
	built, err := b.build(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Origin, err)
	}
	if packed || built {
		// The engines get a folder, and would apply these rules to files that came out of archives, where Helm applies none.
		c.Files = slices.DeleteFunc(c.Files, func(file chart.File) bool { return file.Name == ".helmignore" })
	}
	return c, nil
}

// read gets a chart as it is. packed is true unless it is a folder.
func read(ctx context.Context, reference string, source Source, progress func(string)) (c *chart.Chart, packed bool, err error) {
	info, err := os.Stat(reference)
	switch local := err == nil && source.Repo == "" && !source.Confined; {
	case local && info.IsDir():
		c, err = FromFS(os.DirFS(reference), ".", reference)
		return c, false, err
	case local:
		c, err = fromArchiveFile(reference, reference)
	case source.Repo == "" && !isRemote(reference):
		err = fmt.Errorf("%s: no such folder, file or Helm repository", redact.URL(reference))
	default:
		progress(strings.TrimSpace("fetching " + redact.URL(reference) + " " + source.Version))
		c, err = source.fetch(ctx, reference)
	}
	return c, true, err
}

func userRepositories() []*repo.Entry {
	file, err := repo.LoadFile(cli.New().RepositoryConfig)
	if err != nil {
		return nil
	}
	return file.Repositories
}

func isRemote(reference string) bool {
	name, _, _ := strings.Cut(reference, "/")
	return strings.Contains(reference, "://") || slices.ContainsFunc(userRepositories(), func(e *repo.Entry) bool { return e.Name == name })
}
