package charts

import (
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// server is a chart repository and an OCI registry that want a password.
func server(t *testing.T, start func(http.Handler) *httptest.Server, chartData []byte) *httptest.Server {
	t.Helper()
	config := []byte(`{"apiVersion":"v2","name":"remote","version":"1.0.0"}`)
	digest := func(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }
	manifest := fmt.Appendf(nil, `{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",
		"config":{"mediaType":"application/vnd.cncf.helm.config.v1+json","digest":%q,"size":%d},
		"layers":[{"mediaType":"application/vnd.cncf.helm.chart.content.v1.tar+gzip","digest":%q,"size":%d}]}`, digest(config), len(config), digest(chartData), len(chartData))
	pages := map[string][]byte{
		"/index.yaml": fmt.Appendf(nil, "apiVersion: v1\nentries:\n  remote:\n  - {apiVersion: v2, name: remote, version: 1.0.0, urls: [remote.tgz], digest: %x}\n", sha256.Sum256(chartData)), "/remote.tgz": chartData,
		"/v2/remote/manifests/1.0.0": manifest, "/v2/remote/manifests/" + digest(manifest): manifest, "/v2/remote/tags/list": []byte(`{"tags":["1.0.0"]}`),
		"/v2/remote/blobs/" + digest(config): config, "/v2/remote/blobs/" + digest(chartData): chartData,
	}
	s := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, found := pages[r.URL.Path]
		if user, password, _ := r.BasicAuth(); user != "me" || password != "sesame" {
			w.Header().Set("WWW-Authenticate", `Basic realm="charts"`)
			w.WriteHeader(http.StatusUnauthorized)
		} else if !found {
			w.WriteHeader(http.StatusNotFound)
		} else {
			if strings.Contains(r.URL.Path, "manifests") {
				w.Header().Set("Content-Type", "application/vnd.oci.image.manifest.v1+json")
			}
			w.Header().Set("Docker-Content-Digest", digest(page))
			w.Header().Set("Content-Length", fmt.Sprint(len(page)))
			_, _ = w.Write(page)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func TestRemoteChartsAndDependencies(t *testing.T) {
	url := server(t, httptest.NewServer, archive("remote")).URL
	host := strings.TrimPrefix(url, "http://")
	home := write(t, t.TempDir(), map[string]string{
		"config/repositories.yaml":    fmt.Sprintf("repositories:\n- {name: mine, url: %q, username: me, password: sesame}\n", url),
		"config/registry/config.json": fmt.Sprintf(`{"auths":{%q:{"auth":"bWU6c2VzYW1l"}}}`, host),
		"common/Chart.yaml":           metadata("common"), "common/templates/c.yaml": configMap,
		"parent/Chart.yaml": metadata("parent") + "dependencies:\n- {name: common, version: 1.0.0, repository: 'file://../common'}\n- {name: remote, version: ^1, repository: '@mine'}\n",
	})
	t.Setenv("HOME", home)
	t.Setenv("HELM_CONFIG_HOME", filepath.Join(home, "config"))
	t.Setenv("HELM_CACHE_HOME", filepath.Join(home, "cache"))
	listing := func() (all []string) {
		_ = filepath.WalkDir(home, func(path string, _ fs.DirEntry, _ error) error { all = append(all, path); return nil })
		return all
	}
	before := listing()
	for _, c := range []struct {
		reference string
		source    Source
		want      string
	}{
		{"mine/remote", Source{}, "remote"},
		{"remote", Source{Repo: url + "/", Version: "1.0.0"}, "remote"},
		{url + "/remote.tgz", Source{Username: "me", Password: "sesame"}, "remote"},
		{"oci://" + host + "/remote", Source{PlainHTTP: true}, "remote"},
		{filepath.Join(home, "parent"), Source{}, "common"},
	} {
		found, err := Locate(t.Context(), c.reference, c.source, quiet)
		if err != nil {
			t.Errorf("%s: %v", c.reference, err)
		} else if got := names(t, found, chart.Values{}); !strings.HasPrefix(got, c.want) || !strings.Contains(got, "remote") {
			t.Errorf("%s renders %s", c.reference, got)
		}
	}
	if _, err := Locate(t.Context(), "remote", Source{Repo: url, Password: "wrong"}, quiet); err == nil || !strings.Contains(err.Error(), "401") {
		t.Errorf("a wrong password gives %v", err)
	}
	if after := listing(); len(after) != len(before) {
		t.Errorf("the user's folders were written to: %v", after)
	}
}

func everyWayTo(url string, source Source) map[string]Source {
	source.Username, source.Password = "me", "sesame"
	repository := source
	repository.Repo = url
	_, host, _ := strings.Cut(url, "://")
	return map[string]Source{"remote": repository, url + "/remote.tgz": source, "oci://" + host + "/remote": source}
}

func TestARemoteChartOverTLS(t *testing.T) {
	s := server(t, httptest.NewTLSServer, archive("remote"))
	ca := filepath.Join(write(t, t.TempDir(), map[string]string{"ca": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}))}), "ca")
	for _, trust := range []Source{{}, {CAFile: ca}, {InsecureSkipTLSVerify: true}, {CAFile: ca, InsecureSkipTLSVerify: true}} {
		works := trust.CAFile != "" || trust.InsecureSkipTLSVerify
		for reference, source := range everyWayTo(s.URL, trust) {
			if _, err := Locate(t.Context(), reference, source, quiet); (err == nil) != works {
				t.Errorf("%s with %+v: %v", reference, trust, err)
			}
		}
	}
}

func TestAChartIsDownloadedOnceForEachDigest(t *testing.T) {
	var downloads atomic.Int64
	counting := func(handler http.Handler) *httptest.Server {
		return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, ".tgz") || strings.Contains(r.URL.Path, "/blobs/") {
				downloads.Add(1)
			}
			handler.ServeHTTP(w, r)
		}))
	}
	cache := t.TempDir()
	// The second server has other bytes under the same name and version.
	for _, content := range []string{"remote", "pushed-anew"} {
		url := server(t, counting, archive(content)).URL
		for reference, source := range everyWayTo(url, Source{Version: "1.0.0", PlainHTTP: true, Cache: cache}) {
			if strings.HasSuffix(reference, ".tgz") {
				continue // A bare URL tells no digest.
			}
			for _, wantsDownload := range []bool{true, false} {
				before := downloads.Load()
				found, err := Locate(t.Context(), reference, source, quiet)
				if err != nil {
					t.Fatalf("%s: %v", reference, err)
				}
				if got := names(t, found, chart.Values{}); !strings.HasPrefix(got, content) || (downloads.Load() > before) != wantsDownload {
					t.Errorf("%s renders %s after %d downloads", reference, got, downloads.Load()-before)
				}
			}
		}
	}
}

type countingListener struct {
	net.Listener
	sent *atomic.Int64
}

type countingConnection struct {
	net.Conn
	sent *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	return countingConnection{connection, l.sent}, err
}

func (c countingConnection) Write(data []byte) (int, error) {
	n, err := c.Conn.Write(data)
	c.sent.Add(int64(n))
	return n, err
}

func TestADownloadStopsAtTheLimit(t *testing.T) {
	sent, huge := new(atomic.Int64), make([]byte, 4*chart.MaxArchiveBytes)
	s := server(t, func(handler http.Handler) *httptest.Server {
		s := httptest.NewUnstartedServer(handler)
		s.Listener = countingListener{s.Listener, sent}
		s.Start()
		return s
	}, huge)
	for reference, source := range everyWayTo(s.URL, Source{PlainHTTP: true}) {
		sent.Store(0)
		if _, err := Locate(t.Context(), reference, source, quiet); err == nil || !strings.Contains(err.Error(), "over the limit of 20 MiB") || sent.Load() >= int64(len(huge)) {
			t.Errorf("%s: %v after %d bytes", reference, err, sent.Load())
		}
	}
}
