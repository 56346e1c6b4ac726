package gitops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

const ownURL = "https://git.example.com/shop.git"

// repositoryWith has a chart in charts/shop, and a file next to the repository that nothing may read.
func repositoryWith(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repository")
	files["../outside.yaml"] = "stolen: true\n"
	files["charts/shop/Chart.yaml"] = "apiVersion: v2\nname: shop\nversion: 0.1.0\n"
	for name, text := range files {
		must.Do(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must.Do(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, kustomize.WorkerCommand) {
		kustomize.Serve(os.Stdin, os.Stdout)
		return
	}
	os.Exit(m.Run())
}

func requestFor(dir string) Request {
	return Request{Paths: []string{dir}, Renderers: charttest.Renderers(), Progress: func(string) {}}
}

func releasesIn(t testing.TB, dir string) []*Release {
	t.Helper()
	folders := must.Get(OpenFolders(t.Context(), dir, map[string]string{ownURL: dir}))
	t.Cleanup(func() { must.Do(folders.Close()) })
	return must.Get(folders.Find(t.Context(), requestFor(dir))).Releases
}

func loadFirst(t *testing.T, dir string) (*Loaded, error) {
	t.Helper()
	return releasesIn(t, dir)[0].Load(t.Context())
}

func applicationWith(spec string) string {
	return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec: {destination: {namespace: web}, " + spec + "}\n"
}

func helmSource(helm string) string {
	return "source: {repoURL: 'git@git.example.com:shop', path: charts/shop, helm: {" + helm + "}}"
}

func valuesOf(loaded *Loaded) string { return string(must.Get(yaml.YAMLToJSON(loaded.Values.YAML))) }

func TestAnApplicationsValuesHaveArgoCDsPrecedence(t *testing.T) {
	for helm, want := range map[string]string{
		"valueFiles: [one.yaml, /two.yaml]":                                                                        `{"a":"two","b":"one"}`,
		"valueFiles: [one.yaml], values: 'a: text'":                                                                `{"a":"text","b":"one"}`,
		"values: 'b: text', valuesObject: {a: object}":                                                             `{"a":"object"}`,
		"valuesObject: {a: 1}, parameters: [{name: a, value: 'x,y'}]":                                              `{"a":"x,y"}`,
		"parameters: [{name: a, value: '{x,y}'}, {name: b, value: '1'}, {name: c, value: '1', forceString: true}]": `{"a":["x","y"],"b":1,"c":"1"}`,
		"parameters: [{name: a, value: $ARGOCD_APP_NAME}, {name: b, value: $$HOME}, {name: c, value: x$HOME}]":     `{"a":"shop","b":"$HOME","c":"x"}`,
		"parameters: [{name: a, value: x}], fileParameters: [{name: a, path: ../../two.yaml}]":                     `{"a":"a: two"}`,
		"valueFiles: [absent.yaml, one.yaml], ignoreMissingValueFiles: true":                                       `{"a":"one","b":"one"}`,
	} {
		dir := repositoryWith(t, map[string]string{
			"app.yaml":             applicationWith(helmSource(helm)),
			"charts/shop/one.yaml": "{a: one, b: one}",
			"two.yaml":             "a: two",
		})
		loaded, err := loadFirst(t, dir)
		if err != nil {
			t.Errorf("%s: %v", helm, err)
		} else if got := valuesOf(loaded); got != want || loaded.Release != "shop" || loaded.Namespace != "web" {
			t.Errorf("%s gave %s to %s in %s, want %s", helm, got, loaded.Release, loaded.Namespace, want)
		}
	}
}

const fluxObjects = `---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: own, namespace: ops}, spec: {url: "` + ownURL + `"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: ops}, data: {values.yaml: "{a: first, b: first}", number: "7"}}
---
{apiVersion: v1, kind: Secret, metadata: {name: second, namespace: ops}, data: {values.yaml: YTogc2Vjb25k}}
`

func helmReleaseWith(spec string) string {
	return "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: shop, namespace: ops}\n" +
		"spec: {chart: {spec: {chart: charts/shop, sourceRef: {kind: GitRepository, name: own}}}, " + spec + "}\n" + fluxObjects
}

func TestAHelmReleasesValuesHaveFluxsPrecedence(t *testing.T) {
	for spec, want := range map[string]string{
		"valuesFrom: [{kind: ConfigMap, name: first}, {kind: Secret, name: second}]":                            `{"a":"second","b":"first"}`,
		"valuesFrom: [{kind: ConfigMap, name: first}], values: {a: inline}":                                     `{"a":"inline","b":"first"}`,
		"valuesFrom: [{kind: ConfigMap, name: first, valuesKey: number, targetPath: a.b}], values: {a: {b: 1}}": `{"a":{"b":7}}`,
		"valuesFrom: [{kind: Secret, name: absent, optional: true}], values: {a: inline}":                       `{"a":"inline"}`,
	} {
		loaded, err := loadFirst(t, repositoryWith(t, map[string]string{"app.yaml": helmReleaseWith("targetNamespace: web, " + spec)}))
		if err != nil {
			t.Errorf("%s: %v", spec, err)
		} else if got := valuesOf(loaded); got != want || loaded.Release != "web-shop" || loaded.Namespace != "web" {
			t.Errorf("%s gave %s to %s in %s, want %s", spec, got, loaded.Release, loaded.Namespace, want)
		}
	}
}

func TestNothingOutsideTheRepositoryIsRead(t *testing.T) {
	withValues := "sources: [{repoURL: '" + ownURL + "', ref: values}, {repoURL: '" + ownURL + "', path: charts/shop, helm: {valueFiles: [$values/../outside.yaml]}}]"
	for _, spec := range []string{
		helmSource("valueFiles: [../../../outside.yaml]"),
		helmSource("valueFiles: [/../outside.yaml]"),
		helmSource("valueFiles: [/link.yaml]"),
		helmSource("valueFiles: ['file://../outside.yaml']"),
		helmSource("fileParameters: [{name: a, path: /link.yaml}]"),
		helmSource("fileParameters: [{name: 'a=../outside.yaml,b', path: Chart.yaml}]"),
		withValues,
		"source: {repoURL: '" + ownURL + "', path: ../elsewhere}",
		"source: {repoURL: '" + ownURL + "', path: charts/linked}",
		"source: {repoURL: '" + ownURL + "', path: charts/depends}",
	} {
		dir := repositoryWith(t, map[string]string{
			"app.yaml":                  applicationWith(spec),
			"../elsewhere/Chart.yaml":   "apiVersion: v2\nname: elsewhere\nversion: 0.1.0\n",
			"charts/linked/Chart.yaml":  "apiVersion: v2\nname: linked\nversion: 0.1.0\n",
			"charts/depends/Chart.yaml": "apiVersion: v2\nname: depends\nversion: 0.1.0\ndependencies: [{name: elsewhere, version: 0.1.0, repository: 'file://../../../elsewhere'}]\n",
		})
		must.Do(os.Symlink("../outside.yaml", filepath.Join(dir, "link.yaml")))
		must.Do(os.Symlink("../../../outside.yaml", filepath.Join(dir, "charts/linked/values.yaml")))
		if loaded, err := loadFirst(t, dir); err == nil {
			t.Errorf("%s was loaded: %s", spec, must.Get(json.Marshal(loaded)))
		}
	}
}

func TestWhatCannotBeCheckedSaysWhy(t *testing.T) {
	const set = "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: shops}\n"
	for manifest, want := range map[string]string{
		applicationWith("source: {repoURL: '" + ownURL + "', path: charts/shop, plugin: {name: x}}"): "hookdiff runs none",
		applicationWith("source: {repoURL: '" + ownURL + "', path: charts}"):                         "has no objects",
		applicationWith("source: {repoURL: 'https://git.example.com/other', path: x}"):               "--source https://git.example.com/other=DIR",
		applicationWith("source: {repoURL: 's3://bucket', chart: x}"):                                "a plugin of Helm's",
		applicationWith(helmSource("valueFiles: ['secrets://x.yaml']")):                              "a plugin of Helm's",
		applicationWith(helmSource("namespace: other")):                                              "renders for the namespace other",
		applicationWith(helmSource("valueFiles: [$values/*.yaml], ignoreMissingValueFiles: true")):   "is a pattern",
		helmReleaseWith("valuesFrom: [{kind: ConfigMap, name: absent}]"):                             "its ConfigMap absent is not in the input",
		set + "spec: {generators: [{matrix: {generators: [{list: {}}, {scmProvider: {}}]}}]}":        "its scmProvider generator needs a live service",
	} {
		_, err := loadFirst(t, repositoryWith(t, map[string]string{"app.yaml": manifest}))
		if !errors.As(err, new(*NotCheckedError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", manifest, err, want)
		}
	}
}

func TestAFolderOfChartsHasAReleaseForEachCIValuesFile(t *testing.T) {
	var names []string
	for _, release := range releasesIn(t, repositoryWith(t, map[string]string{
		"charts/shop/ci/ha-values.yaml":    "replicas: 3",
		"charts/shop/ci/small-values.yaml": "replicas: 1",
		"charts/shop/ci/notes.yaml":        "",
		"charts/common/Chart.yaml":         "{apiVersion: v2, name: common, version: 0.1.0, type: library}",
		"charts/web/Chart.yaml":            "{apiVersion: v2, name: web, version: 0.1.0}",
	})) {
		names = append(names, release.Name)
	}
	if got := strings.Join(names, " "); got != "shop/ha-values.yaml shop/small-values.yaml web" {
		t.Errorf("got %s", got)
	}
}

func TestAChartsOwnFilesMayOverrideItsSourceOrMakeItNoChart(t *testing.T) {
	plain := "source: {repoURL: '" + ownURL + "', path: charts/shop}"
	for _, c := range []struct{ spec, file, text, want string }{
		{helmSource("valuesObject: {a: 1}"), ".argocd-source.yaml", "# nothing", `{"a":1}`},
		{helmSource("valuesObject: {a: 1}"), ".argocd-source-shop.yaml", "helm: {parameters: [{name: b, value: x}]}", `{"a":1,"b":"x"}`},
		{plain, ".argocd-source.yaml", "plugin: {name: x}", "hookdiff runs none"},
		{plain, "kustomization.yaml", "resources: []", "has no objects"},
		{helmSource("valuesObject: {a: 1}"), "kustomization.yaml", "resources: []", `{"a":1}`},
	} {
		loaded, err := loadFirst(t, repositoryWith(t, map[string]string{"app.yaml": applicationWith(c.spec), "charts/shop/" + c.file: c.text}))
		if err == nil && valuesOf(loaded) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %+v, %v", c, loaded, err)
		}
	}
}

func TestOneBadDocumentHidesNoOtherAndNoChartIsDroppedInSilence(t *testing.T) {
	good := applicationWith(helmSource(""))
	var got []string
	for _, release := range releasesIn(t, repositoryWith(t, map[string]string{
		"app.yaml":              strings.Replace(good, "name: shop", "name: bad, labels: {version: 1}", 1) + "---\n" + good,
		"notes.yaml":            "{{ an Application }}: [",
		"charts/web/Chart.yaml": "{apiVersion: v2, name: web, version: 0.1.0}",
	})) {
		_, err := release.Load(t.Context())
		got = append(got, fmt.Sprintf("%s: %.34v", release.Name, err))
	}
	want := []string{"bad: Metadata.labels of the Application", "shop: <nil>", "web: no Application or HelmRelease depl"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFingerprintChangesWithTheManifestEvenIfTheChartIsNotAtHand(t *testing.T) {
	fingerprintOf := func(source, name string) string {
		dir := repositoryWith(t, map[string]string{"app.yaml": applicationWith(strings.Replace(source, "NAME", name, 1))})
		return releasesIn(t, dir)[0].Fingerprint(t.Context())
	}
	const remote = "source: {repoURL: 'https://charts.example.com', chart: shop, helm: {valueFiles: [NAME.yaml]}}"
	if dev := fingerprintOf(remote, "dev"); dev != fingerprintOf(remote, "dev") || dev == fingerprintOf(remote, "prod") {
		t.Error("the fingerprint does not follow the manifest")
	}
	if fingerprintOf("source: {repoURL: 'https://git.example.com/other', path: NAME}", "dev") != "" {
		t.Error("a release that cannot be read passes for unchanged")
	}
}

func TestArgoCDGetsNoGeneratorUnderAnotherSpelling(t *testing.T) {
	dir := repositoryWith(t, map[string]string{"set.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: s}, Spec: {generators: [smuggled]},
spec: {Generators: [smuggled], generators: [{merge: {GENERATORS: [smuggled], generators: [{git: {repoURL: "` + ownURL + `", repoUrl: smuggled}}]}}]}}`})
	folders := must.Get(OpenFolders(t.Context(), dir, map[string]string{ownURL: dir}))
	defer folders.Close()
	var sent string
	must.Get(folders.Find(t.Context(), Request{Paths: []string{dir}, Expand: func(_ context.Context, set spec.ApplicationSet) ([]json.RawMessage, error) {
		sent = string(set.JSON)
		return nil, nil
	}}))
	if !strings.Contains(sent, "repoURL") || strings.Contains(sent, "smuggled") {
		t.Errorf("it got %s", sent)
	}
}

func TestAReferenceTakesTheNearestObjectAndNeverOneOfTwo(t *testing.T) {
	values := func(a string) string {
		return "{apiVersion: v1, kind: ConfigMap, metadata: {name: own}, data: {values.yaml: 'a: " + a + "'}}"
	}
	for release, want := range map[string]string{"prod/app.yaml": `{"a":"prod"}`, "prod-eu/app.yaml": "is both in", "base/app.yaml": "is both in"} {
		loaded, err := loadFirst(t, repositoryWith(t, map[string]string{
			release:               helmReleaseWith("valuesFrom: [{kind: ConfigMap, name: own}]"),
			"prod/values.yaml":    values("prod"),
			"staging/values.yaml": values("staging"),
		}))
		if err == nil && valuesOf(loaded) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %+v, %v", release, loaded, err)
		}
	}
}
