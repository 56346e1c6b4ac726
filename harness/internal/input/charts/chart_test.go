package charts

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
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
	c := new(chart.Chart)
	for name, text := range files {
		c.Files = append(c.Files, chart.File{Name: name, Data: []byte(text)})
	}
	if err := c.WriteTo(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func names(t *testing.T, c *chart.Chart, values chart.Values) string {
	t.Helper()
	rendering, err := bounded.Render(t.Context(), c, values, chart.Release{Name: "r", Namespace: "ns", Kubernetes: "1.34.3"})
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, d := range rendering.Documents {
		all = append(all, fmt.Sprint(d.Name, d.Content.Object["data"]))
	}
	return strings.Join(all, " ")
}

func render(t *testing.T, c *chart.Chart) (*chart.Rendering, error) {
	return bounded.Render(t.Context(), c, chart.Values{}, chart.Release{Name: "r", Namespace: "ns", Kubernetes: "1.34.3"})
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
		"limit of 100 MiB unpacked": archive("c", tar.Header{Name: "c/bomb", Size: chart.MaxUnpackedBytes}),
		"limit of 20 MiB":           make([]byte, chart.MaxArchiveBytes+1),
		"not a chart folder or":     []byte("plain text"),
	} {
		file := filepath.Join(write(t, t.TempDir(), map[string]string{"c.tgz": string(data)}), "c.tgz")
		if _, err := Locate(t.Context(), file, Source{}, quiet); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), file) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManyObjectsAreRefused(t *testing.T) {
	c := &chart.Chart{Files: []chart.File{{Name: "Chart.yaml", Data: []byte(metadata("c"))}, {Name: "templates/c.yaml", Data: []byte("{{ range until 5001 }}\n---\nkind: ConfigMap\n{{ end }}")}}}
	if _, err := render(t, c); err == nil || !strings.Contains(err.Error(), "limit of 5000 objects") {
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

func TestASchemaThatReachesOutIsNotFollowed(t *testing.T) {
	outside := filepath.Join(write(t, t.TempDir(), map[string]string{"never.json": "false"}), "never.json")
	c, _ := fromArchive(bytes.NewReader(archive("c")), "c")
	c.Files = append(c.Files, chart.File{Name: "values.schema.json", Data: fmt.Appendf(nil, `{"$ref": "file://%s"}`, outside)})
	if rendering, err := render(t, c); err != nil || !rendering.OutsideSchema {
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
