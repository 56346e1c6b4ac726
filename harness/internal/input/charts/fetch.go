package charts

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/downloader"
	"helm.sh/helm/v3/pkg/getter"
	"helm.sh/helm/v3/pkg/registry"
	"helm.sh/helm/v3/pkg/repo"
	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// entry is the repository to look the chart up in, with the user's saved credentials for it, or nil for a direct URL.
func (s Source) entry(reference string) (*repo.Entry, string) {
	entry, name := &repo.Entry{URL: s.Repo}, reference
	alias, rest, _ := strings.Cut(reference, "/")
	for _, saved := range userRepositories() {
		if s.Repo == "" && saved.Name == alias {
			entry, name = saved, rest
		} else if s.Repo != "" && strings.TrimSuffix(saved.URL, "/") == strings.TrimSuffix(s.Repo, "/") {
			entry = saved
		}
	}
	if entry.URL == "" {
		return nil, reference
	}
	return &repo.Entry{
		Name: "chart", URL: entry.URL, Username: cmp.Or(s.Username, entry.Username), Password: cmp.Or(s.Password, entry.Password),
		CAFile: cmp.Or(s.CAFile, entry.CAFile), CertFile: cmp.Or(s.CertFile, entry.CertFile), KeyFile: cmp.Or(s.KeyFile, entry.KeyFile),
		InsecureSkipTLSverify: s.InsecureSkipTLSVerify || entry.InsecureSkipTLSverify, PassCredentialsAll: s.PassCredentials || entry.PassCredentialsAll,
	}, name
}

// FetchError says that a chart could not be fetched.
type FetchError struct {
	Message string
	// Unreachable is true if its repository gave no answer, which is no fault of whoever named it.
	Unreachable bool
}

func (e *FetchError) Error() string { return e.Message }

func (s Source) fetch(ctx context.Context, reference string) (*chart.Chart, error) {
	scratch, err := os.MkdirTemp("", "hookdiff-fetch-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if registry.IsOCI(s.Repo) {
		reference, s.Repo = strings.TrimSuffix(s.Repo, "/")+"/"+reference, ""
	}
	origin := redact.URL(reference)
	// Helm's downloader takes no context, so on Ctrl-C it is left behind, with its folder removed under it.
	var archive string
	done := make(chan error, 1)
	go func() {
		var err error
		archive, err = s.download(reference, scratch)
		done <- err
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, &FetchError{Message: origin + ": " + redact.Credentials(err.Error(), reference, s.Repo), Unreachable: errors.As(err, new(*url.Error))}
	}
	return fromArchiveFile(archive, origin)
}

// download gives Helm's downloader a repository list and cache of its own in scratch, so that it writes nothing of the user's.
func (s Source) download(reference, scratch string) (string, error) {
	settings := cli.New()
	getters := getter.Getters()
	if !s.Confined {
		getters = getter.All(settings)
	}
	fetcher := downloader.ChartDownloader{
		Out: io.Discard, Getters: getters,
		RepositoryConfig: filepath.Join(scratch, "repositories.yaml"), RepositoryCache: scratch,
		Options: []getter.Option{getter.WithBasicAuth(s.Username, s.Password), getter.WithPlainHTTP(s.PlainHTTP)},
	}
	repositories := repo.NewFile()
	limited, err := archiveTransport(s.CAFile, s.CertFile, s.KeyFile, s.InsecureSkipTLSVerify)
	if err != nil {
		return "", err
	}
	var kept cached
	if registry.IsOCI(reference) {
		client, err := s.registryClient(reference, settings.RegistryConfig, limited)
		if err != nil {
			return "", err
		}
		fetcher.RegistryClient, fetcher.Options = client, append(fetcher.Options, getter.WithRegistryClient(client))
		kept = s.inRegistry(client, reference)
	} else if entry, name := s.entry(reference); entry != nil {
		if limited, err = archiveTransport(entry.CAFile, entry.CertFile, entry.KeyFile, entry.InsecureSkipTLSverify); err != nil {
			return "", err
		}
		index, err := repo.NewChartRepository(entry, fetcher.Getters)
		if err != nil {
			return "", err
		}
		index.CachePath = scratch
		indexFile, err := index.DownloadIndexFile()
		if err != nil {
			return "", err
		}
		kept = s.inIndex(indexFile, name)
		repositories.Add(entry)
		reference = entry.Name + "/" + name
	}
	if kept.exists() {
		return kept.file, nil
	}
	if err := repositories.WriteFile(fetcher.RepositoryConfig, 0o600); err != nil {
		return "", err
	}
	fetcher.Options = append(fetcher.Options, getter.WithTransport(limited))
	archive, _, err := fetcher.DownloadTo(reference, s.Version, scratch)
	if err == nil {
		kept.store(archive)
	}
	return archive, err
}

func (s Source) registryClient(reference, credentialsFile string, transport http.RoundTripper) (*registry.Client, error) {
	options := []registry.ClientOption{
		registry.ClientOptWriter(io.Discard), registry.ClientOptCredentialsFile(credentialsFile),
		registry.ClientOptHTTPClient(&http.Client{Transport: retry.NewTransport(transport)}),
	}
	if s.Username != "" {
		host, _, _ := strings.Cut(strings.TrimPrefix(reference, registry.OCIScheme+"://"), "/")
		options = append(options, registry.ClientOptBasicAuthForHost(host, s.Username, s.Password))
	}
	if s.PlainHTTP {
		options = append(options, registry.ClientOptPlainHTTP())
	}
	return registry.NewClient(options...)
}
