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
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/must"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// tarball holds one program, whose text is its name.
func tarball(program string) string {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	_ = entries.WriteHeader(&tar.Header{Name: "linux-amd64/" + program, Size: int64(len(program))})
	_, _ = entries.Write([]byte(program))
	_, _ = entries.Close(), zipped.Close()
	return archive.String()
}

func TestDownloadChecksThePublishedChecksum(t *testing.T) {
	platform := runtime.GOOS + "-" + runtime.GOARCH
	helm, argo := "helm-v3.1.0-"+platform+".tar.gz", "argocd-"+platform
	etcd, kubectl := "etcd-v"+Pins().Etcd+"-"+platform+".tar.gz", "/v1.2.3/bin/"+runtime.GOOS+"/"+runtime.GOARCH+"/kubectl"
	pages := map[string]string{
		"/" + helm: tarball("helm"), "/" + helm + ".sha256sum": fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(tarball("helm"))), helm),
		"/v3.1.0/" + argo: "argocd", "/v3.1.0/cli_checksums.txt": fmt.Sprintf("00  other\n%x  %s\n", sha256.Sum256([]byte("argocd")), argo),
		"/v3.2.0/" + argo: "tampered", "/v3.2.0/cli_checksums.txt": fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte("argocd")), argo),
		"/v3.1.0/hack/tool-versions.sh": "helm3_version=3.18.4\n",
		"/v3.1.0/" + settingsFile:       "kind: ConfigMap\ndata: {resource.exclusions: some}\n",
		"/v" + Pins().Etcd + "/" + etcd: tarball("etcd"), "/v" + Pins().Etcd + "/SHA256SUMS": fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(tarball("etcd"))), etcd),
		kubectl: "kubectl", kubectl + ".sha256": fmt.Sprintf("%x", sha256.Sum256([]byte("kubectl"))),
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
	if settings, err := cache.SettingsOfArgoCD(t.Context(), "3.1.0"); settings["resource.exclusions"] != "some" {
		t.Errorf("got %q, %v", settings, err)
	}
	if runtime.GOOS == "linux" {
		for name, program := range map[string]string{"etcd": must.Get(cache.Etcd(t.Context())), "kubectl": must.Get(cache.Kubectl(t.Context(), "1.2.3"))} {
			if data, _ := os.ReadFile(program); string(data) != name {
				t.Errorf("%s: got %q", name, data)
			}
		}
	}
	for version, want := range map[string]string{"3.2.0": "is published", "3.3.0": "404"} {
		if _, err := cache.Engine(t.Context(), "argocd", version); !errors.Is(err, fault.ErrUnavailable) || !strings.Contains(err.Error(), want) || cache.Has("argocd", version) {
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
	builds = append(builds, argoCD1Build())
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

func TestTheShippedHelmUnderEachOfItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		"helm2_version=2.15.2\nhelm3_version=3.2.0\n":                    "3.2.0",
		"helm4_version=4.2.1\r\n":                                        "4.2.1",
		"# depName=helm/helm\nHELM_VERSION=4.3.3\nKUSTOMIZE_VERSION=5\n": "4.3.3",
	} {
		if got, err := readHelmVersion([]byte(text)); got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

// The pins spare a run this look-up, so nothing else would notice that it is broken for the newest releases.
func TestThePinnedReleasesShipThePinnedHelm(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the Go module proxy")
	}
	cache := &Cache{Dir: t.TempDir(), Progress: func(string) {}}
	for _, line := range []string{"argocd@2", "argocd@3"} {
		version := Pins().Lines[line]
		if got, err := readHelmVersion(must.Get(cache.argoCDFile(t.Context(), version, toolVersionsFile))); got != Pins().ArgoCDHelm[version] {
			t.Errorf("%s: got %q, %v", version, got, err)
		}
	}
}

func TestCondaForgeComesFirstAndABuildIsAnnounced(t *testing.T) {
	dir := t.TempDir()
	const micromamba = `#!/bin/sh
for word; do
  [ "$last" = --prefix ] && prefix=$word
  last=$word
done
case $word in argocd-cli==3.4.3 | etcd==*) ;; *) exit 1 ;; esac
/bin/mkdir -p "$prefix/bin" && echo "$word" >"$prefix/bin/${word%%[-=]*}"
`
	must.Do(os.WriteFile(filepath.Join(dir, "micromamba"), []byte(micromamba), 0o755))
	t.Setenv("PATH", dir)
	var said []string
	cache := &Cache{Dir: t.TempDir(), Progress: func(line string) { said = append(said, line) }}
	must.Get(cache.Engine(t.Context(), "argocd", "3.4.3"))
	must.Get(cache.Etcd(t.Context()))
	if slices.Contains(said, firstBuildNotice) {
		t.Errorf("nothing was built, but it said %q", said)
	}
	if _, err := cache.Engine(t.Context(), "argocd", "3.0.0"); err == nil || !slices.Contains(said, firstBuildNotice) {
		t.Errorf("got %v after %q", err, said)
	}
}
