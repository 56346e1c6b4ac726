//go:build soak

package gitops

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// referee is the real kustomize-controller on an embedded cluster. The test takes the place of source-controller.
type referee struct {
	t       *testing.T
	admin   *rest.Config
	client  dynamic.Interface
	server  *httptest.Server
	archive atomic.Pointer[[]byte]
}

var (
	helmReleases   = schema.GroupVersionResource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Resource: "helmreleases"}
	kustomizations = schema.GroupVersionResource{Group: "kustomize.toolkit.fluxcd.io", Version: "v1", Resource: "kustomizations"}
	repositories   = schema.GroupVersionResource{Group: "source.toolkit.fluxcd.io", Version: "v1", Resource: "gitrepositories"}
)

func newReferee(t *testing.T) *referee {
	ctx, cancel := context.WithCancelCause(t.Context())
	cache := must.Get(tools.NewCache(false, func(line string) { t.Log(line) }))
	// This release has the version of Flux's library that go.mod has.
	recipe := tools.Recipe{Name: "kustomize-controller", Build: tools.Build{
		Module: "github.com/fluxcd/kustomize-controller", Version: "1.9.6", Programs: map[string]string{"controller": ""}, Minutes: 5,
	}}
	program := filepath.Join(must.Get(cache.Get(ctx, recipe)), "controller")
	space := must.Get(workspace.New(false, cancel))
	t.Cleanup(func() { must.Do(space.Close()) })
	c := must.Get(must.Get(trial.EmbeddedProvider(ctx, cache, tools.Pins().Kubernetes)).Start(ctx, space, "cluster"))
	r := &referee{t: t, admin: c.Admin, client: dynamic.NewForConfigOrDie(c.Admin)}
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { must.Get(w.Write(*r.archive.Load())) }))
	t.Cleanup(r.server.Close)

	r.apply(string(must.Get(cache.Read(ctx, tools.SourceFile{Of: recipe, Path: "config/crd/bases/kustomize.toolkit.fluxcd.io_kustomizations.yaml"}))))
	for _, kind := range []string{"GitRepository", "OCIRepository", "Bucket", "ExternalArtifact"} {
		must.Do(kubeapi.Apply(ctx, c.Admin, "", []*unstructured.Unstructured{kube.StandInCRD(schema.GroupKind{Group: repositories.Group, Kind: kind}, []string{"v1"})}))
	}
	must.Do(kubeapi.Apply(ctx, c.Admin, "", []*unstructured.Unstructured{kube.StandInCRD(schema.GroupKind{Group: helmReleases.Group, Kind: "HelmRelease"}, []string{"v2"})}))
	r.apply("{apiVersion: v1, kind: Namespace, metadata: {name: ops}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: web}}\n---\n" + ownSource)
	kubeconfig := filepath.Join(space.Dir, "kubeconfig")
	must.Do(cluster.WriteKubeconfig(kubeconfig, c.Admin, "ops"))
	must.Do(space.Serve(ctx, "controller", proc.Spec{
		Path: program, Args: []string{"--metrics-addr=0", "--health-addr=0"}, Env: append(engine.Environment(t.TempDir(), ""), "KUBECONFIG="+kubeconfig),
	}))
	return r
}

func (r *referee) apply(text string) {
	// The decoder takes a text that starts with a brace for JSON.
	must.Do(kubeapi.Apply(r.t.Context(), r.admin, "ops", must.Get(kube.Decode(strings.NewReader("#\n"+text)))))
}

// publish returns when every Kustomization has applied the files.
func (r *referee) publish(files map[string]string) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	packed := tar.NewWriter(zipped)
	for name, text := range files {
		must.Do(packed.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(text))}))
		must.Get(packed.Write([]byte(text)))
	}
	must.Do(errors.Join(packed.Close(), zipped.Close()))
	r.archive.Store(new(archive.Bytes()))
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(archive.Bytes()))
	status := fmt.Appendf(nil, `{"status":{"artifact":{"url":%q,"digest":%q,"revision":%[2]q}}}`, r.server.URL, digest)
	must.Get(r.client.Resource(repositories).Namespace("ops").Patch(r.t.Context(), "own", types.MergePatchType, status, metav1.PatchOptions{}))
	r.apply(files["root.yaml"])
	must.Do(kubeapi.Until(r.t.Context(), "the Kustomizations", time.Minute, func() error {
		for _, object := range must.Get(r.client.Resource(kustomizations).List(r.t.Context(), metav1.ListOptions{})).Items {
			observed, _, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
			applied, _, _ := unstructured.NestedString(object.Object, "status", "lastAppliedRevision")
			if applied != digest || observed != object.GetGeneration() || object.GetDeletionTimestamp() != nil {
				return fmt.Errorf("%s: %v", object.GetName(), kube.SetValues(object.Object, "status.conditions.message"))
			}
		}
		return nil
	}))
}

// releases returns each HelmRelease's spec and its label `team`.
func (r *referee) releases() map[string]string {
	found := map[string]string{}
	for _, object := range must.Get(r.client.Resource(helmReleases).List(r.t.Context(), metav1.ListOptions{})).Items {
		found[object.GetNamespace()+"/"+object.GetName()] = summary(&object)
	}
	return found
}

func summary(object *unstructured.Unstructured) string {
	return object.GetLabels()["team"] + string(must.Get(json.Marshal(object.Object["spec"])))
}

func builtReleases(b Build) map[string]string {
	found := map[string]string{}
	for _, release := range b.Releases {
		if release.Tool != "" && !release.OnlyListed {
			found[release.declared.namespace+"/"+release.declared.name] = summary(must.Get(release.declared.usable()))
		}
	}
	return found
}

func TestSoakKustomizeControllerBuildsAndPrunesWhatWeSay(t *testing.T) {
	child := func(name, more string) string {
		return fluxKustomization(name, name, "interval: 1h, retryInterval: 1s, "+more)
	}
	stays := child("built", "prune: true, targetNamespace: web, namePrefix: my-, components: [../small], commonMetadata: {labels: {team: blue}},"+
		"postBuild: {substitute: {A: inline}, substituteFrom: [{kind: ConfigMap, name: variables}]}, "+setting("{a: \"${A}\"}")) +
		child("pruned", "prune: true") + child("unpruned", "prune: false")
	files := map[string]string{
		"root.yaml":                     fluxKustomization("root", "cluster", "interval: 1h, prune: true"),
		"source.yaml":                   ownSource,
		"cluster/variables.yaml":        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: variables, namespace: ops}\ndata: {A: map, B: '7'}",
		"cluster/children.yaml":         stays + child("deleted", "prune: true") + child("mirrored", "prune: false") + child("orphaning", "prune: true, deletionPolicy: Orphan") + child("forced", "prune: false, deletionPolicy: Delete"),
		"small/kustomization.yml":       "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{target: {kind: HelmRelease}, patch: '- {op: add, path: /spec/small, value: true}'}]",
		"built/deep/a.yaml":             fluxRelease("plain", "number: '${B}', fallback: '${C:=none}', escaped: '$${B}'"),
		"built/base/kustomization.yaml": "resources: [a.yaml]\nnameSuffix: -base",
		"built/base/a.yaml":             fluxRelease("listed", ""),
		"built/base/b.yaml":             fluxRelease("unlisted", ""),
		"pruned/marked.yaml":            strings.Replace(fluxRelease("marked", ""), "ops}", "ops, annotations: {"+fluxPrune+": disabled}}", 1),
	}
	for _, name := range []string{"pruned", "unpruned", "deleted", "mirrored", "orphaning", "forced"} {
		files[name+"/a.yaml"], files[name+"/b.yaml"] = fluxRelease(name+"-a", ""), fluxRelease(name+"-b", "")
	}
	changes := map[string]string{"cluster/children.yaml": stays, "pruned/a.yaml": "", "pruned/marked.yaml": "", "unpruned/a.yaml": ""}
	r := newReferee(t)
	now, then := merge(t, files, changes)

	r.publish(files)
	before := builtReleases(then)
	if diff := gocmp.Diff(r.releases(), before); diff != "" || len(before) != 15 {
		t.Fatalf("the controller (-) and hookdiff (+), of %d:\n%s", len(before), diff)
	}
	maps.Copy(files, changes)
	maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
	r.publish(files)
	pruned, uninstalled := sets.KeySet(before).Difference(sets.KeySet(r.releases())), sets.New[string]()
	for _, old := range now.Since(then).Removed {
		if !old.OnlyListed {
			uninstalled.Insert(old.declared.namespace + "/" + old.declared.name)
		}
	}
	if !pruned.Equal(uninstalled) || len(pruned) != 5 {
		t.Errorf("the controller prunes %v, and hookdiff uninstalls %v", sets.List(pruned), sets.List(uninstalled))
	}
}
