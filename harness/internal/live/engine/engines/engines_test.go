package engines

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestParse(t *testing.T) {
	for list, want := range map[string]string{
		"":                        "helm@3.22.2 argocd@2.14.21",
		"all":                     "helm@3.22.2 helm@4.3.3 argocd@2.14.21 argocd@3.6.7",
		"argocd,helm@v3.19.0,all": "argocd@2.14.21 helm@3.19.0 helm@3.22.2 helm@4.3.3 argocd@3.6.7",
		"argocd@1.6.2":            "argocd@1.6.2",
		"helm@newest":             "helm@newest",
		"helm@4+atomic+wait,helm@4+wait+atomic+wait,helm@4": "helm@4.3.3+wait+atomic helm@4.3.3",
		"argocd+auto,helm+wait=sh":                          "argocd@2.14.21+auto helm+wait",
		"helm=sh":                                           "helm",
	} {
		var got []string
		for _, choice := range must.Get(Parse(strings.FieldsFunc(list, func(r rune) bool { return r == ',' }))) {
			got = append(got, choice.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v", list, got)
		}
	}
}

func TestAnUnknownSettingListsThoseThereAre(t *testing.T) {
	for entry, want := range map[string]string{"helm@3+ssa": "there are wait, atomic", "argocd+": "there are ssa, auto", "helm+x=sh": "there are wait, atomic"} {
		if _, err := Parse([]string{entry}); fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", entry, err)
		}
	}
}

// sites answers in place of the projects' own.
type sites map[string]string

func (s sites) RoundTrip(request *http.Request) (*http.Response, error) {
	page, found := s[request.URL.String()]
	if !found {
		return &http.Response{StatusCode: http.StatusNotFound, Status: "404 Not Found", Body: http.NoBody}, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(page))}, nil
}

func tarball(program, text string) string {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	must.Do(entries.WriteHeader(&tar.Header{Name: "linux-amd64/" + program, Size: int64(len(text))}))
	must.Get(entries.Write([]byte(text)))
	must.Do(errors.Join(entries.Close(), zipped.Close()))
	return archive.String()
}

func TestDownloadChecksThePublishedChecksum(t *testing.T) {
	tells := func(version string) string { return "#!/bin/sh\necho v" + version + "\n" }
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	platform, etcdVersion := runtime.GOOS+"-"+runtime.GOARCH, tools.Pins().Etcd
	helm, helmArchive := "helm-v3.18.4-"+platform+".tar.gz", tarball("helm", tells("3.18.4"))
	etcd, etcdArchive := "etcd-v"+etcdVersion+"-"+platform+".tar.gz", tarball("etcd", "etcd")
	const argo, source = "https://github.com/argoproj/argo-cd/releases/download/", "https://raw.githubusercontent.com/argoproj/argo-cd/v3.1.0/"
	etcdRelease := "https://github.com/etcd-io/etcd/releases/download/v" + etcdVersion + "/"
	kubectl := "https://dl.k8s.io/release/v1.2.3/bin/" + runtime.GOOS + "/" + runtime.GOARCH + "/kubectl"
	pages := sites{
		"https://get.helm.sh/" + helm:                   helmArchive,
		"https://get.helm.sh/" + helm + ".sha256sum":    sum(helmArchive) + "  " + helm + "\n",
		argo + "v3.1.0/argocd-" + platform:              tells("3.1.0"),
		argo + "v3.1.0/cli_checksums.txt":               "00  other\n" + sum(tells("3.1.0")) + "  argocd-" + platform + "\n",
		argo + "v3.2.0/argocd-" + platform:              "tampered",
		argo + "v3.2.0/cli_checksums.txt":               sum(tells("3.2.0")) + "  argocd-" + platform + "\n",
		source + "hack/tool-versions.sh":                "helm3_version=3.18.4\n",
		source + "manifests/base/config/argocd-cm.yaml": "kind: ConfigMap\n",
		etcdRelease + etcd:                              etcdArchive,
		etcdRelease + "SHA256SUMS":                      sum(etcdArchive) + "  " + etcd + "\n",
		kubectl:                                         "kubectl",
		kubectl + ".sha256":                             sum("kubectl"),
	}
	cache := &tools.Cache{Dir: t.TempDir(), Download: true, Client: &http.Client{Transport: pages}, Progress: func(string) {}}
	must.Do(os.Mkdir(cache.Dir+"/redis-"+tools.Pins().Miniredis, 0o755))
	t.Setenv("PATH", t.TempDir())

	got := must.Get(Get(t.Context(), cache, []string{"helm@3.18.4", "argocd@3.1.0"}))
	if settings := got[1].Settings(engine.Pace{}); got[0].Column().Version != "3.18.4" || !strings.Contains(settings, "renders with Helm 3.18.4") {
		t.Errorf("got %v, %s", got[0].Column(), settings)
	}
	if runtime.GOOS == "linux" {
		for name, program := range map[string]string{"etcd": must.Get(cache.Etcd(t.Context())), "kubectl": must.Get(cache.Kubectl(t.Context(), "1.2.3"))} {
			if data, _ := os.ReadFile(program); string(data) != name {
				t.Errorf("%s: got %q", name, data)
			}
		}
	}
	for version, want := range map[string]string{"3.2.0": "is published", "3.3.0": "404"} {
		_, err := Get(t.Context(), cache, []string{"argocd@" + version})
		if !errors.Is(err, fault.ErrUnavailable) || !strings.Contains(err.Error(), want) || cache.Has("argocd-"+version+"-official") {
			t.Errorf("%s: got %v", version, err)
		}
	}

	// Without --download the downloaded binary is not used, and building is tried.
	cache.Download = false
	if _, err := Get(t.Context(), cache, []string{"helm@3.18.4"}); err == nil || !strings.Contains(err.Error(), "needs Go on PATH") || !strings.Contains(err.Error(), "--download") {
		t.Errorf("got %v", err)
	}
}

// With a warm cache nothing else would notice that a first run cannot build a pinned program.
func TestEveryPinnedEngineCanBeWrapped(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the Go module proxy")
	}
	releases := Pinned()
	for release, helm := range tools.Pins().RendersWith {
		releases = append(releases, trace.ParseColumn(release), trace.Column{Tool: "helm", Version: helm})
	}
	for _, release := range releases {
		build := tools.Build{Module: Named(release.Tool).Module(release.Version), Version: release.Version}
		if err := build.Check(t.Context(), t.TempDir()); err != nil {
			t.Errorf("%s: %v", release, err)
		}
	}
}

func TestTheEnginesThatAreCachedGoFirst(t *testing.T) {
	cache := &tools.Cache{Dir: t.TempDir()}
	split := func(list ...string) string {
		first, later := SplitByReadiness(cache, list)
		return fmt.Sprint(len(first), later)
	}
	helm, flux := "helm@"+tools.Pins().Lines["helm@4"], "flux@"+tools.Pins().Lines["flux@1"]
	if got := split("flux@1", "helm@4"); got != "1 ["+helm+"]" {
		t.Errorf("with nothing cached, got %s", got)
	}
	must.Do(os.Mkdir(filepath.Join(cache.Dir, strings.Replace(helm, "@", "-", 1)), 0o755))
	if got := split("flux@1", "helm@4"); got != "1 ["+flux+"]" {
		t.Errorf("with Helm cached, got %s", got)
	}
	if got := split("helm@4", "helm@3.0.999"); got != "2 []" {
		t.Errorf("a release that may not exist must be refused before anything runs, but got %s", got)
	}
}
