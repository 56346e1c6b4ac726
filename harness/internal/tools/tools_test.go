package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func TestDownloadChecksThePublishedChecksum(t *testing.T) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	_ = entries.WriteHeader(&tar.Header{Name: "linux-amd64/helm", Size: 4})
	_, _ = entries.Write([]byte("helm"))
	_, _ = entries.Close(), zipped.Close()
	platform := runtime.GOOS + "-" + runtime.GOARCH
	helm, argo := "helm-v3.1.0-"+platform+".tar.gz", "argocd-"+platform
	pages := map[string]string{
		"/" + helm: archive.String(), "/" + helm + ".sha256sum": fmt.Sprintf("%x  %s\n", sha256.Sum256(archive.Bytes()), helm),
		"/v3.1.0/" + argo: "argocd", "/v3.1.0/cli_checksums.txt": fmt.Sprintf("00  other\n%x  %s\n", sha256.Sum256([]byte("argocd")), argo),
		"/v3.2.0/" + argo: "tampered", "/v3.2.0/cli_checksums.txt": fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte("argocd")), argo),
		"/v3.1.0/hack/tool-versions.sh": "helm3_version=3.18.4\n",
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, ok := pages[r.URL.Path]; ok {
			fmt.Fprint(w, page)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	cache := &Cache{Dir: t.TempDir(), Download: true, Releases: ReleaseSites{server.URL, server.URL, server.URL, server.URL, server.URL}, Progress: func(string) {}}

	for _, name := range []string{"helm", "argocd"} {
		program, err := cache.Engine(t.Context(), name, "3.1.0")
		if data, _ := os.ReadFile(program); err != nil || string(data) != name {
			t.Errorf("%s: got %q, %v", name, data, err)
		}
	}
	if version, err := cache.HelmOfArgoCD(t.Context(), "3.1.0"); version != "3.18.4" {
		t.Errorf("got %q, %v", version, err)
	}
	for version, want := range map[string]string{"3.2.0": "is published", "3.3.0": "404"} {
		if _, err := cache.Engine(t.Context(), "argocd", version); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), want) || cache.Has("argocd", version) {
			t.Errorf("%s: got %v", version, err)
		}
	}

	// Without --download the downloaded binary is not used, and building is tried.
	cache.Download = false
	t.Setenv("PATH", t.TempDir())
	if _, err := cache.Engine(t.Context(), "helm", "3.1.0"); err == nil || !strings.Contains(err.Error(), "needs Go on PATH") || !strings.Contains(err.Error(), "--download") {
		t.Errorf("got %v", err)
	}
}

func TestRunsAtOnceFillAnEntryOnceAndSweepWhatAKilledOneLeft(t *testing.T) {
	cache := &Cache{Dir: t.TempDir(), Progress: func(string) {}}
	if err := os.MkdirAll(filepath.Join(cache.Dir, "x.partial", "out", "half"), 0o755); err != nil {
		t.Fatal(err)
	}
	var fills atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			dir, err := cache.get(t.Context(), "x", func(_ context.Context, out, _ string) error {
				fills.Add(1)
				return os.WriteFile(filepath.Join(out, "program"), nil, 0o755)
			})
			if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 1 {
				t.Errorf("got %v, %v", entries, err)
			}
		})
	}
	if group.Wait(); fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
}

func TestWrapperModule(t *testing.T) {
	for _, c := range []struct{ module, goMod, want string }{
		{kubernetesModule, "require k8s.io/api v0.0.0\nreplace k8s.io/api => ./staging/api", "replace k8s.io/api => k8s.io/api v0.34.3"},
		{"example.com/a", "replace example.com/b => example.com/c v1.0.0", "replace example.com/b => example.com/c v1.0.0"},
		{"example.com/a", "replace example.com/b => ./FORBIDDEN", "require example.com/a v1.34.3"},
		{"example.com/a", "require example.com/b v1.2.3\nreplace example.com/b => ./b", "example.com/b v1.2.3"},
		{"example.com/a", "require example.com/b v0.0.0-20250908182407-97ad5b59a627\nreplace example.com/b => ./b", "which the published module lacks"},
	} {
		upstream, err := modfile.Parse("go.mod", []byte("module m\n"+c.goMod), nil)
		if err != nil {
			t.Fatal(err)
		}
		wrapper, err := goBuild{module: c.module, version: "1.34.3"}.wrapperModule(upstream)
		got := fmt.Sprint(err)
		if err == nil {
			got = string(modfile.Format(wrapper.Syntax))
		}
		if !strings.Contains(got, c.want) || (err == nil && strings.Contains(got, "./")) {
			t.Errorf("got %s, want %q", got, c.want)
		}
	}
}

// With a warm cache nothing else would notice that a first run cannot build a pinned program.
func TestEveryPinnedProgramCanBeWrapped(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the Go module proxy")
	}
	builds := []goBuild{{module: etcdModule, version: Pins().Etcd}, {module: kubernetesModule, version: Pins().Kubernetes}}
	for line, version := range Pins().Lines {
		builds = append(builds, goBuild{module: engineModule(trace.EngineName(line), version), version: version})
	}
	for _, version := range Pins().ArgoCDHelm {
		builds = append(builds, goBuild{module: engineModule(trace.Helm, version), version: version})
	}
	for _, build := range builds {
		upstream, _, err := readModule(t.Context(), t.TempDir(), build.module+"@v"+build.version)
		if err == nil {
			_, err = build.wrapperModule(upstream)
		}
		if err != nil {
			t.Errorf("%s@%s: %v", build.module, build.version, err)
		}
	}
}
