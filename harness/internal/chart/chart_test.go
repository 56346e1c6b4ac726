package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const configMap = "\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: {{ .Chart.Name }}}\r\ndata: {count: {{ .Values.count | quote }}}\r\n"

func metadata(name string) string { return "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n" }

func archive(name string, extra ...tar.Header) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	entries := tar.NewWriter(zipped)
	for file, text := range map[string]string{"Chart.yaml": metadata(name), "templates/c.yaml": configMap} {
		_ = entries.WriteHeader(&tar.Header{Name: name + "/" + file, Size: int64(len(text)), Mode: 0o644})
		_, _ = entries.Write([]byte(text))
	}
	for _, header := range extra {
		_ = entries.WriteHeader(&header)
	}
	_ = entries.Close()
	_ = zipped.Close()
	return out.Bytes()
}

func write(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	c := new(Chart)
	for name, text := range files {
		c.Files = append(c.Files, File{name, []byte(text)})
	}
	if err := c.WriteTo(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func names(t *testing.T, c *Chart, values Values) string {
	t.Helper()
	rendering, err := c.Render(values, Release{Name: "r", Namespace: "ns", Kubernetes: "1.34.3"})
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, d := range rendering.Documents {
		all = append(all, fmt.Sprint(d.Name, d.Content.Object["data"]))
	}
	return strings.Join(all, " ")
}

func quiet(string) {}

func TestAChartKeepsItsBytes(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"c/Chart.yaml": metadata("c"), "c/templates/c.yaml": configMap, "c.tgz": string(archive("c"))})
	for _, reference := range []string{"c", "c.tgz"} {
		c, err := Locate(t.Context(), filepath.Join(dir, reference), Source{}, quiet)
		if err != nil || string(c.File("templates/c.yaml")) != configMap {
			t.Errorf("%s: %v", reference, err)
		}
	}
}

func TestBadArchivesAreRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"points outside":            archive("c", tar.Header{Name: "c/../../evil"}),
		`"/etc/evil" points`:        archive("c", tar.Header{Name: "/etc/evil"}),
		"is a link":                 archive("c", tar.Header{Name: "c/link", Typeflag: tar.TypeSymlink, Linkname: "/etc"}),
		"limit of 100 MiB unpacked": archive("c", tar.Header{Name: "c/bomb", Size: MaxUnpackedBytes}),
		"limit of 20 MiB":           make([]byte, MaxArchiveBytes+1),
		"not a chart folder or":     []byte("plain text"),
	} {
		file := filepath.Join(write(t, t.TempDir(), map[string]string{"c.tgz": string(data)}), "c.tgz")
		if _, err := Locate(t.Context(), file, Source{}, quiet); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), file) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManyObjectsAreRefused(t *testing.T) {
	c := &Chart{Files: []File{{"Chart.yaml", []byte(metadata("c"))}, {"templates/c.yaml", []byte("{{ range until 5001 }}\n---\nkind: ConfigMap\n{{ end }}")}}}
	if _, err := c.Render(Values{}, Release{Kubernetes: "1.34.3"}); err == nil || !strings.Contains(err.Error(), "limit of 5000 objects") {
		t.Errorf("got %v", err)
	}
}

func TestAWholeNumberFromSetStaysOne(t *testing.T) {
	values, err := MergeValues(ValueFlags{Values: []string{`count=1000000,a\.b[1].c=2`}})
	if err != nil || strings.Join(values.Integers, " ") != `a\.b[1].c=2 count=1000000` {
		t.Fatalf("got %v, %v", values.Integers, err)
	}
	c, _ := fromArchive(bytes.NewReader(archive("c")), "c")
	if got := names(t, c, values); got != "cmap[count:1000000]" {
		t.Errorf("got %s", got)
	}
}

// server is a chart repository and an OCI registry that want a password.
func server(t *testing.T) string {
	t.Helper()
	chartData, config := archive("remote"), []byte(`{"apiVersion":"v2","name":"remote","version":"1.0.0"}`)
	digest := func(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }
	manifest := fmt.Appendf(nil, `{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",
		"config":{"mediaType":"application/vnd.cncf.helm.config.v1+json","digest":%q,"size":%d},
		"layers":[{"mediaType":"application/vnd.cncf.helm.chart.content.v1.tar+gzip","digest":%q,"size":%d}]}`, digest(config), len(config), digest(chartData), len(chartData))
	pages := map[string][]byte{
		"/index.yaml": []byte("apiVersion: v1\nentries:\n  remote:\n  - {apiVersion: v2, name: remote, version: 1.0.0, urls: [remote.tgz]}\n"), "/remote.tgz": chartData,
		"/v2/remote/manifests/1.0.0": manifest, "/v2/remote/manifests/" + digest(manifest): manifest, "/v2/remote/tags/list": []byte(`{"tags":["1.0.0"]}`),
		"/v2/remote/blobs/" + digest(config): config, "/v2/remote/blobs/" + digest(chartData): chartData,
	}
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
	return s.URL
}

func TestRemoteChartsAndDependencies(t *testing.T) {
	url := server(t)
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
		} else if got := names(t, found, Values{}); !strings.HasPrefix(got, c.want) || !strings.Contains(got, "remote") {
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

func TestASchemaThatReachesOutIsNotFollowed(t *testing.T) {
	outside := filepath.Join(write(t, t.TempDir(), map[string]string{"never.json": "false"}), "never.json")
	c, _ := fromArchive(bytes.NewReader(archive("c")), "c")
	c.Files = append(c.Files, File{"values.schema.json", fmt.Appendf(nil, `{"$ref": "file://%s"}`, outside)})
	if rendering, err := c.Render(Values{}, Release{Kubernetes: "1.34.3"}); err != nil || !rendering.OutsideSchema {
		t.Errorf("got %+v, %v", rendering, err)
	}
}

func FuzzArchiveStaysInItsFolder(f *testing.F) {
	for _, name := range []string{"c/a", `c\..\..\x`, "./c/./x", "c//x", "c/."} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		c, err := fromArchive(bytes.NewReader(archive("c", tar.Header{Name: name})), "c")
		if err != nil {
			return
		}
		for _, file := range c.Files {
			if !filepath.IsLocal(file.Name) || file.Name == "." {
				t.Errorf("%q became %q", name, file.Name)
			}
		}
	})
}

func TestALoopOfLinksIsRefused(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"Chart.yaml": metadata("c")})
	if err := os.Symlink(".", filepath.Join(dir, "loop")); err != nil {
		t.Fatal(err)
	}
	if _, err := Locate(t.Context(), dir, Source{}, quiet); err == nil || !strings.Contains(err.Error(), "symbolic links") {
		t.Errorf("got %v", err)
	}
}
