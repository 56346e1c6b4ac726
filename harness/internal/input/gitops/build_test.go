package gitops

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

const (
	ownSource = `{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: own, namespace: ops}, spec: {url: "` + ownURL + `"}}`
	finalizer = ", finalizers: [resources-finalizer.argocd.argoproj.io]"
)

func fluxKustomization(name, dir, more string) string {
	return fmt.Sprintf("---\n{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: %s, namespace: ops},\n"+
		"spec: {path: %s, sourceRef: {kind: GitRepository, name: own}, %s}}\n", name, dir, more)
}

func fluxRelease(name, more string) string {
	return fmt.Sprintf("---\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: %s, namespace: ops}\n"+
		"spec: {chart: {spec: {chart: charts/shop, sourceRef: {kind: GitRepository, name: own}}}, %s}\n", name, more)
}

func argoApplication(name, metadata, source, more string) string {
	return fmt.Sprintf("---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s, namespace: argocd%s},\n"+
		"spec: {destination: {namespace: web}, source: {repoURL: '%s', %s}, %s}}\n", name, metadata, ownURL, source, more)
}

func setting(values string) string {
	return "patches: [{target: {kind: HelmRelease}, patch: '- {op: add, path: /spec/values, value: " + values + "}'}]"
}

// rows tells each release with its values, or why it has none.
func rows(t *testing.T, files map[string]string) string {
	dir := repositoryWith(t, files)
	t.Chdir(dir)
	var lines []string
	for _, release := range releasesIn(t, dir) {
		if loaded, err := release.Load(t.Context()); err != nil {
			lines = append(lines, release.Name+": "+err.Error())
		} else {
			lines = append(lines, release.Name+": "+valuesOf(loaded))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestARepositoryIsBuiltFromItsRoots(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"each overlay is a release, and neither a base nor a patch is": {map[string]string{
			"source.yaml":             ownSource,
			"base/app.yaml":           fluxRelease("shop", "values: {a: base}"),
			"base/kustomization.yaml": "resources: [app.yaml]",
			"dev/kustomization.yaml":  "resources: [../base]\ncomponents: [../small]",
			"small/kustomization.yml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, " + setting("{a: small}") + "}",
			"prod/kustomization.yaml": "bases: [../base]\npatchesStrategicMerge: [patch.yaml]",
			"prod/patch.yaml":         "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: shop, namespace: ops}, spec: {values: {a: prod}}}",
		}, `shop in dev: {"a":"small"}` + "\n" + `shop in prod: {"a":"prod"}`},
		"a cluster that builds itself, and a Kustomization that another patches": {map[string]string{
			"cluster/flux-system/sync.yaml":          ownSource + "\n" + fluxKustomization("root", "./cluster", ""),
			"cluster/flux-system/kustomization.yaml": "resources: [sync.yaml]",
			"cluster/apps.yaml": fluxKustomization("apps", "apps",
				"patches: [{target: {kind: Kustomization}, patch: '- {op: add, path: /spec/postBuild, value: {substitute: {SIZE: large}}}'}]"),
			"apps/kustomization.yaml": "resources: [shop/ks.yaml]",
			"apps/shop/ks.yaml":       fluxKustomization("shop", "apps/shop/app", ""),
			"apps/shop/app/app.yaml":  fluxRelease("shop", "values: {a: '${SIZE}', b: '${OTHER:=default}', c: '$${KEPT}'}"),
			"apps/off/app.yaml":       fluxRelease("unlisted", ""),
		}, `shop: {"a":"large","b":"default","c":"${KEPT}"}` + "\nunlisted: the kustomization above it does not list it, so nothing deploys it"},
		"a variable that only the cluster has gets a placeholder": {map[string]string{
			"ks.yaml": ownSource + "\n" + fluxKustomization("shop", "app", "postBuild: {substituteFrom: [{kind: ConfigMap, name: known}, {kind: Secret, name: unknown}]}") +
				fluxKustomization("settings", "settings", ""),
			"settings/map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: known, namespace: ops}, data: {A: known}}",
			"app/app.yaml":      fluxRelease("shop", "values: {a: '${A}', b: 'www.${MY_DOMAIN}'}"),
		}, "settings: this Kustomization applies no release, and Flux runs no hooks in plain objects\n" + `shop: {"a":"known","b":"www.hookdiff-placeholder-my-domain"}`},
		"generated values, and a file that .sourceignore hides": {map[string]string{
			"ks.yaml":                ownSource + "\n" + fluxKustomization("shop", ".", "targetNamespace: ops"),
			".sourceignore":          "/*\n!/app/\n",
			"broken.yaml":            "[",
			"app/app.yaml":           fluxRelease("shop", "valuesFrom: [{kind: ConfigMap, name: own}]"),
			"app/values.yaml":        "a: generated",
			"app/references.yaml":    "nameReference: [{kind: ConfigMap, fieldSpecs: [{path: spec/valuesFrom/name, kind: HelmRelease}]}]",
			"app/kustomization.yaml": "{namespace: ops, resources: [app.yaml], configMapGenerator: [{name: own, files: [values.yaml]}], configurations: [references.yaml]}",
		}, `shop: {"a":"generated"}`},
		"an app of apps of apps": {map[string]string{
			"root.yaml":                    argoApplication("root", "", "path: apps", ""),
			"apps/root.yaml":               argoApplication("root", "", "path: apps", ""),
			"apps/team.yaml":               argoApplication("team", "", "path: charts/team, helm: {valuesObject: {size: 7}}", ""),
			"charts/team/Chart.yaml":       "{apiVersion: v2, name: team, version: 0.1.0}",
			"charts/team/templates/a.yaml": argoApplication("shop", "", "path: charts/shop, helm: {valuesObject: {a: {{ .Values.size }} }}", ""),
		}, "root: it only deploys other releases, which have rows of their own\n" + `shop: {"a":7}` + "\nteam: it only deploys other releases, which have rows of their own"},
		"a build that fails has one row": {map[string]string{
			"ks.yaml":                ownSource + "\n" + fluxKustomization("shop", "app", "") + fluxRelease("other", ""),
			"app/app.yaml":           fluxRelease("shop", ""),
			"app/kustomization.yaml": "resources: [app.yaml, absent.yaml]",
		}, "other: {}\nshop: app does not build with Kustomize: "},
	} {
		t.Run(name, func(t *testing.T) {
			if got := rows(t, c.files); !strings.HasPrefix(got, c.want) || strings.Count(got, "\n") != strings.Count(c.want, "\n") {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestAKustomizationRunsNothingDialsNothingAndStaysInside(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	ran := filepath.Join(t.TempDir(), "ran")
	for _, entry := range []string{
		"resources: [" + server.URL + "/a.yaml]",
		"resources: [" + server.URL + "/team/repo.git//base?ref=v1]",
		"patches: [{path: " + server.URL + "/a.yaml}]",
		"configMapGenerator: [{name: a, files: [a=" + server.URL + "/a]}]",
		"transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: " + server.URL + "/a}']",
		"generators: [" + server.URL + "/team/repo.git]",
		"generators: [run.yaml]",
		"configMapGenerator: [{name: a, files: [../../outside.yaml]}]",
		"configMapGenerator: [{name: a, files: [link.yaml]}]",
	} {
		for _, deployer := range []string{ownSource + "\n" + fluxKustomization("shop", "app", ""), argoApplication("shop", "", "path: app", "")} {
			dir := repositoryWith(t, map[string]string{
				"a.yaml":                 deployer,
				"app/kustomization.yaml": entry,
				"app/run.yaml":           "{apiVersion: a/v1, kind: Run, metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: ./run}'}}}",
				"app/run":                "#!/bin/sh\ntouch " + ran,
			})
			must.Do(os.Chmod(filepath.Join(dir, "app/run"), 0o755))
			must.Do(os.Symlink("../../outside.yaml", filepath.Join(dir, "app/link.yaml")))
			if _, err := loadFirst(t, dir); err == nil || strings.Contains(err.Error(), "stolen") || strings.Contains(err.Error(), "applies no release") {
				t.Errorf("%s gave %v", entry, err)
			}
		}
	}
	if _, err := os.Stat(ran); err == nil || requests.Load() > 0 {
		t.Errorf("a command ran, or the server got %d requests", requests.Load())
	}
}

func TestSourcesWithoutAChartRenderToTheirObjects(t *testing.T) {
	dir := repositoryWith(t, map[string]string{
		"a.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {destination: {namespace: web}, sources: [
  {repoURL: '` + ownURL + `', path: plain, directory: {recurse: true, exclude: 'old/*'}},
  {repoURL: '` + ownURL + `', path: overlay, kustomize: {namePrefix: my-}}]}}`,
		"plain/deep/map.yaml":          "\n{apiVersion: v1, kind: ConfigMap, metadata: {name: plain}, data: {k: '{{ .Values.text }}'}}",
		"plain/old/map.yaml":           "{apiVersion: v1, kind: ConfigMap, metadata: {name: old}}",
		"overlay/kustomization.yaml":   "{helmGlobals: {chartHome: ../charts}, helmCharts: [{name: shop, releaseName: r, valuesInline: {k: given}}], resources: ['https://git.example.com/team/base//db?ref=v1']}",
		"charts/shop/templates/s.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .Release.Name }}'}, data: {k: {{ .Values.k }}, new: {{ randAlpha 20 }} }}",
		"../base/db/kustomization.yml": "{configMapGenerator: [{name: db, literals: [k=mapped], options: {disableNameSuffixHash: true}}]}",
	})
	folders := must.Get(OpenFolders(t.Context(), dir, map[string]string{ownURL: dir, "https://git.example.com/team/base": dir + "/../base"}))
	defer folders.Close()
	loaded := must.Get(must.Get(folders.Find(t.Context(), requestFor(dir))).Releases[0].Load(t.Context()))
	render := func() []chart.Document {
		return must.Get(charttest.Renderers().Render(t.Context(), loaded.Chart, loaded.Values, chart.Release{Name: "r", Namespace: "web", Kubernetes: "1.34.0"})).Documents
	}
	var got []string
	first, second := render(), render()
	for i, d := range first {
		got = append(got, fmt.Sprint(d.Name, " ", kube.SetValues(d.Content.Object, "data.k"), d.Differences(second[i])))
	}
	if want := []string{"plain [{{ .Values.text }}] []", "my-db [mapped] []", "my-r [given] [data.new]"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if first[0].Template != "deep/map.yaml" || first[0].Line != 2 {
		t.Errorf("it is at %s:%d", first[0].Template, first[0].Line)
	}
}

// gitIn runs with no settings but an author.
func gitIn(t testing.TB, dir string, args ...string) {
	must.Get(git(t.Context(), dir, nil, append([]string{"-c", "user.name=user", "-c", "user.email=user@example.com"}, args...)...))
}

// merge commits the files, and then writes the changes. An empty one removes its file.
func merge(t *testing.T, files, changes map[string]string) (now, then Build) {
	dir := repositoryWith(t, maps.Clone(files))
	t.Chdir(dir)
	gitIn(t, dir, "init", "--quiet")
	gitIn(t, dir, "add", ".")
	gitIn(t, dir, "commit", "--quiet", "--message", "first")
	gitIn(t, dir, "tag", "v1.0.0")
	for name, text := range changes {
		must.Do(os.MkdirAll(filepath.Dir(name), 0o755))
		must.Do(os.WriteFile(name, []byte(text), 0o644))
		if text == "" {
			must.Do(os.Remove(name))
		}
	}
	folders := must.Get(OpenFolders(t.Context(), dir, map[string]string{ownURL: dir}))
	t.Cleanup(func() { must.Do(folders.Close()) })
	earlier := must.Get(folders.At(t.Context(), "HEAD"))
	return must.Get(folders.Find(t.Context(), requestFor(dir))), must.Get(earlier.Find(t.Context(), requestFor(dir)))
}

func TestARemovedReleaseMeetsWhatItsToolWouldDo(t *testing.T) {
	flux := func(kustomization, release string) map[string]string {
		return map[string]string{
			"cluster/source.yaml":    ownSource,
			"cluster/ks.yaml":        fluxKustomization("apps", "app", kustomization),
			"app/kustomization.yaml": "resources: [shop.yaml, other.yaml]",
			"app/shop.yaml":          fluxRelease("shop", release),
			"app/other.yaml":         "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}",
		}
	}
	argo := func(parent, child string) map[string]string {
		return map[string]string{
			"root.yaml":       argoApplication("root", "", "path: apps", parent),
			"apps/shop.yaml":  argoApplication("shop", child, "path: charts/shop", ""),
			"apps/other.yaml": argoApplication("other", "", "path: charts/shop", ""),
		}
	}
	unlisted := map[string]string{"app/kustomization.yaml": "resources: [other.yaml]"}
	moved := map[string]string{"cluster/ks.yaml": fluxKustomization("renamed", "app", "prune: true")}
	for name, c := range map[string]struct {
		files, changes map[string]string
		want           string
	}{
		"no longer listed":              {flux("prune: true", ""), unlisted, "uninstalled"},
		"not pruned":                    {flux("prune: false", ""), unlisted, "does not prune"},
		"suspended":                     {flux("prune: true", "suspend: true"), unlisted, "is suspended"},
		"its Kustomization goes":        {flux("prune: true", ""), map[string]string{"cluster/ks.yaml": ""}, "uninstalled"},
		"that goes and orphans":         {flux("prune: true, deletionPolicy: Orphan", ""), map[string]string{"cluster/ks.yaml": ""}, "when it is deleted"},
		"moved from one that prunes":    {flux("prune: true", ""), moved, "uninstalled"},
		"moved from one that does not":  {flux("prune: false", ""), moved, "paired"},
		"its build breaks":              {flux("prune: true", ""), map[string]string{"app/kustomization.yaml": "resources: [typo.yaml]"}, "unknown"},
		"an Application":                {argo("syncPolicy: {automated: {prune: true}}", finalizer), map[string]string{"apps/shop.yaml": ""}, "uninstalled"},
		"with no finalizer":             {argo("", ""), map[string]string{"apps/shop.yaml": ""}, "no resources finalizer"},
		"whose parent does not prune":   {argo("syncPolicy: {automated: {}}", finalizer), map[string]string{"apps/shop.yaml": ""}, "does not prune"},
		"whose file no longer parses":   {argo("", finalizer), map[string]string{"apps/shop.yaml": "apiVersion: v1\nkind: Application\nspec: ["}, "unknown"},
		"whose file moves with no harm": {argo("", finalizer), map[string]string{"apps/shop.yaml": "", "apps/new.yaml": argo("", finalizer)["apps/shop.yaml"]}, "paired"},
	} {
		t.Run(name, func(t *testing.T) {
			now, then := merge(t, c.files, c.changes)
			old := then.Releases[slices.IndexFunc(then.Releases, func(r *Release) bool { return r.Name == "shop" })]
			change, got := now.Since(then), "unknown"
			if _, err := old.Load(t.Context()); err != nil {
				got = err.Error()
			} else if slices.Contains(change.Removed, old) {
				got = "uninstalled"
			} else if slices.Contains(slices.Collect(maps.Values(change.Earlier)), old) {
				got = "paired"
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestAPinnedRevisionIsReadFromGit(t *testing.T) {
	for revision, want := range map[string]string{"v1.0.0": "a: tagged", "1.x": "a: tagged", "main": "a: edited", "HEAD": "a: edited"} {
		t.Run(revision, func(t *testing.T) {
			files := map[string]string{"a.yaml": argoApplication("shop", "", "path: charts/shop, targetRevision: "+revision, ""), "charts/shop/values.yaml": "a: tagged"}
			now, _ := merge(t, files, map[string]string{"charts/shop/values.yaml": "a: edited"})
			if got := string(must.Get(now.Releases[0].Load(t.Context())).Chart.File("values.yaml")); got != want {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestOnlyWhatTheToolsWaitForIsInOrder(t *testing.T) {
	const health = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {resource.customizations.health.argoproj.io_Application: lua}}`
	flux := func(first string) map[string]string {
		return map[string]string{
			"ks.yaml":  ownSource + "\n" + fluxKustomization("a", "a", first) + fluxKustomization("b", "b", "dependsOn: [{name: a}]"),
			"a/a.yaml": fluxRelease("a", ""), "b/b.yaml": fluxRelease("b", ""),
		}
	}
	argo := func(settings string) map[string]string {
		return map[string]string{
			"root.yaml":   argoApplication("root", "", "path: apps", "") + "---\n" + settings,
			"apps/a.yaml": argoApplication("a", "", "path: charts/shop", ""),
			"apps/b.yaml": argoApplication("b", ", annotations: {argocd.argoproj.io/sync-wave: '1'}", "path: charts/shop", ""),
		}
	}
	for i, c := range []struct {
		files map[string]string
		waits bool
	}{
		{map[string]string{"a.yaml": ownSource + "\n" + fluxRelease("a", "") + fluxRelease("b", "dependsOn: [{name: a}]")}, true},
		{flux("wait: true"), true}, {flux("healthChecks: [{kind: HelmRelease, name: a}]"), true}, {flux(""), false},
		{argo(health), true}, {argo(""), false},
	} {
		releases := releasesIn(t, repositoryWith(t, c.files))
		if a, b := releases[0], releases[1]; b.WaitsFor(a) != c.waits || a.WaitsFor(b) || a.Name+b.Name != "ab" {
			t.Errorf("case %d: %s waits for %s: %t", i, b.Name, a.Name, b.WaitsFor(a))
		}
	}
}

func TestNoSettingOfArgoCDThatRunsCodeIsTaken(t *testing.T) {
	loaded := must.Get(loadFirst(t, repositoryWith(t, map[string]string{"a.yaml": argoApplication("shop", "", "path: charts/shop", "") + `---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {resource.exclusions: kept, kustomize.buildOptions: x, resource.customizations: x,
  resource.customizations.health.a_B: x, resource.customizations.useOpenLibs.a_B: x, helm.valuesFileSchemes: x, url: x}}`})))
	if got := loaded.Deployment.Application.Settings; !maps.Equal(got, map[string]string{"resource.exclusions": "kept"}) {
		t.Errorf("got %v", got)
	}
}

func TestTheSchemaNamesFieldsAndNoValues(t *testing.T) {
	s := must.Get(NewSchema([]byte(`spec: {group: g, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {apiVersion: {type: string},
  spec: {type: object, required: [interval], properties: {timeout: {type: string, pattern: '^\d+s$'}, values: {x-kubernetes-preserve-unknown-fields: true}}}}}}}]}`)))
	got := s.Problems([]byte(`{"apiVersion":"g/v1","spec":{"timeout":"secret","typo":"secret","empty":null,"values":{"any":1}}}`))
	if want := []string{"spec has no field typo", "spec lacks interval", `spec.timeout must match ^\d+s$`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// BenchmarkBuild has a Kustomization for each release, fifty to a namespace, below one that patches them all.
func BenchmarkBuild(b *testing.B) {
	for _, count := range []int{250, 1000, 4000} {
		files := map[string]string{"cluster/ks.yaml": ownSource + "\n" + fluxKustomization("apps", "apps",
			"patches: [{target: {kind: Kustomization}, patch: '- {op: add, path: /spec/prune, value: true}'}]")}
		for i := range count {
			group, name := fmt.Sprint("apps/group-", i/50), fmt.Sprint("app-", i)
			files[group+"/kustomization.yaml"] = cmp.Or(files[group+"/kustomization.yaml"], "resources:\n") + "- " + name + "/ks.yaml\n"
			files[group+"/"+name+"/ks.yaml"] = fluxKustomization(name, group+"/"+name+"/app", "postBuild: {substitute: {APP: "+name+"}}")
			files[group+"/"+name+"/app/kustomization.yaml"] = "resources: [app.yaml]"
			files[group+"/"+name+"/app/app.yaml"] = fluxRelease(name, "values: {name: '${APP}'}")
		}
		dir := repositoryWith(b, files)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if got := len(releasesIn(b, dir)); got != count {
					b.Fatalf("%d releases", got)
				}
			}
		})
	}
}
