package charts

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"helm.sh/helm/v3/pkg/downloader"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func helmsManager(t *testing.T, dir string) *downloader.Manager {
	return &downloader.Manager{Out: io.Discard, ChartPath: dir, SkipUpdate: true, RepositoryConfig: filepath.Join(t.TempDir(), "none")}
}

func renderedNames(t *testing.T, dir string) (string, error) {
	c, err := Locate(t.Context(), dir, Source{}, quiet)
	if err != nil {
		return "", err
	}
	rendering := must.Get(render(t, c))
	var all []string
	for _, d := range rendering.Documents {
		all = append(all, d.Name)
	}
	slices.Sort(all)
	return strings.Join(all, " "), nil
}

// Each case is a chart that lacks a dependency. Helm's own code for `helm dependency build` gives the second opinion.
func TestDependenciesAreGotAsHelmDependencyBuildGetsThem(t *testing.T) {
	const versioned = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: '{{ .Chart.Name }}-{{ .Chart.Version }}'}\n"
	needs := func(entries ...string) string { return "dependencies:\n- " + strings.Join(entries, "\n- ") + "\n" }
	const cache, queue = "{name: cache, version: 1.x, repository: 'file://../cache'}", "{name: queue, version: 1.x, repository: 'file://../queue'}"
	for name, c := range map[string]struct {
		dependencies string
		locked       bool
		// later is written after the lock.
		later map[string]string
		// want is the rendered names, or "" for a refusal.
		want string
	}{
		"no lock":    {dependencies: needs(cache), want: "cache-1.0.0"},
		"fresh lock": {dependencies: needs(cache, queue), locked: true, want: "cache-1.0.0 queue-1.0.0"},
		"two aliases": {
			dependencies: needs(strings.Replace(cache, "}", ", alias: a}", 1), strings.Replace(cache, "}", ", alias: b}", 1)), locked: true, want: "a-1.0.0 b-1.0.0",
		},
		"stale lock":              {dependencies: needs(cache), locked: true, later: map[string]string{"app/Chart.yaml": metadata("app") + needs(cache, queue)}},
		"not the locked version":  {dependencies: needs(cache), locked: true, later: map[string]string{"cache/Chart.yaml": strings.Replace(metadata("cache"), "1.0.0", "1.1.0", 1)}},
		"out of range":            {dependencies: needs(strings.Replace(cache, "1.x", "2.x", 1))},
		"no version":              {dependencies: needs(strings.Replace(cache, "version: 1.x, ", "", 1))},
		"no repository":           {dependencies: needs("{name: cache, version: 1.x}")},
		"nested ones are not got": {dependencies: needs(cache), later: map[string]string{"cache/Chart.yaml": metadata("cache") + needs(queue)}, want: "cache-1.0.0"},
		"an old archive goes":     {dependencies: needs(cache), later: map[string]string{"app/charts/old-1.0.0.tgz": string(archive("old"))}, want: "cache-1.0.0"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := write(t, t.TempDir(), map[string]string{
				"app/Chart.yaml":   metadata("app") + c.dependencies,
				"cache/Chart.yaml": metadata("cache"), "cache/templates/c.yaml": versioned,
				"queue/Chart.yaml": metadata("queue"), "queue/templates/c.yaml": versioned,
			})
			app := filepath.Join(dir, "app")
			if c.locked {
				must.Do(helmsManager(t, app).Update())
				must.Do(os.RemoveAll(filepath.Join(app, "charts")))
			}
			write(t, dir, c.later)
			ours, err := renderedNames(t, app)
			if ours != c.want || (err == nil) != (c.want != "") {
				t.Errorf("got %q, %v; want %q", ours, err, c.want)
			}
			helms := ""
			if helmsManager(t, app).Build() == nil {
				helms = must.Get(renderedNames(t, app))
			}
			if helms != c.want {
				t.Errorf("Helm gives %q, not %q", helms, c.want)
			}
		})
	}
}

func TestAChartThatHasItsDependenciesIsLeftAlone(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{
		"Chart.yaml":             metadata("app") + "dependencies: [{name: cache, version: 1.x, repository: 'file://../gone'}]\n",
		"Chart.lock":             "dependencies: []\ndigest: sha256:stale\n",
		"charts/cache-1.0.0.tgz": string(archive("cache")),
	})
	if got, err := renderedNames(t, dir); got != "cache" {
		t.Errorf("got %q, %v", got, err)
	}
}
