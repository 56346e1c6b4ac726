package chart

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/repo"
)

// Source is Helm's flags for finding a chart.
type Source struct {
	Repo, Version             string
	Username, Password        string
	CAFile, CertFile, KeyFile string
	InsecureSkipTLSVerify     bool
	PlainHTTP                 bool
	PassCredentials           bool
}

// Locate reads a folder or archive, or fetches a chart as `helm pull` would, and adds the dependencies that it
// lacks. Nothing is fetched later, where the user would not see it. Helm's settings are read and never written.
func Locate(reference string, source Source, progress func(string)) (*Chart, error) {
	return locate(reference, source, progress, 0)
}

func locate(reference string, source Source, progress func(string), depth int) (*Chart, error) {
	if depth > 10 {
		return nil, fmt.Errorf("%s: its dependencies depend on each other in a ring", reference)
	}
	var c *Chart
	info, err := os.Stat(reference)
	switch local := err == nil && source.Repo == ""; {
	case local && info.IsDir():
		c, err = FromFS(os.DirFS(reference), ".", reference)
	case local:
		c, err = fromArchiveFile(reference, reference)
	case source.Repo == "" && !isRemote(reference):
		err = fmt.Errorf("%s: no such folder, file or Helm repository", reference)
	default:
		progress(strings.TrimSpace("fetching " + WithoutCredentials(reference) + " " + source.Version))
		c, err = source.fetch(reference)
	}
	if err != nil {
		return nil, err
	}
	return c, c.addDependencies(reference, source, progress, depth)
}

// WithoutCredentials drops the user and password of a URL.
func WithoutCredentials(reference string) string {
	scheme, rest, isURL := strings.Cut(reference, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndex(host, "@"); isURL && at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return reference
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
