package gitops

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// inflate renders the entries of a kustomization's `helmCharts` with Helm's library, and returns each as a file of objects.
func (f *finder) inflate(ctx context.Context, root folder, entries []kustomize.HelmChart, into *built) (map[string][]byte, error) {
	inflated := map[string][]byte{}
	for _, listed := range entries {
		var entry types.HelmChart
		if err := json.Unmarshal(listed.Entry, &entry); err != nil {
			return nil, err
		}
		loaded, err := f.loadEntry(ctx, root, listed, entry)
		if err != nil {
			return nil, fmt.Errorf("the chart %s of its `helmCharts`: %w", entry.Name, err)
		}
		into.inputs = append(into.inputs, loaded.Inputs...)
		into.files = append(into.files, filepath.Join(loaded.Chart.Origin, "Chart.yaml"))
		into.texts = append(into.texts, loaded.Values.Texts...)
		loaded.Namespace = cmp.Or(entry.Namespace, metav1.NamespaceDefault)
		objects, err := f.rendered(ctx, loaded, place{})
		if err != nil {
			return nil, err
		}
		inflated[listed.Key] = []byte("---\n")
		for _, m := range objects {
			hook := m.annotations[trace.HelmHook]
			if hook != "" && (entry.SkipHooks || (entry.SkipTests && strings.HasPrefix(hook, "test"))) {
				continue
			}
			text, err := withoutNamespace(m.json, entry.Namespace == "")
			if err != nil {
				return nil, err
			}
			inflated[listed.Key] = slices.Concat(inflated[listed.Key], text, []byte("---\n"))
		}
	}
	return inflated, nil
}

// withoutNamespace takes back the default namespace that rendering has filled in, if asked to. It returns YAML.
func withoutNamespace(text []byte, isAsked bool) ([]byte, error) {
	var object unstructured.Unstructured
	if err := object.UnmarshalJSON(text); err != nil {
		return nil, err
	}
	if isAsked && object.GetNamespace() == metav1.NamespaceDefault {
		object.SetNamespace("")
	}
	return yaml.Marshal(object.Object)
}

func (f *finder) loadEntry(ctx context.Context, root folder, listed kustomize.HelmChart, entry types.HelmChart) (*Loaded, error) {
	var found located
	var err error
	if local := path.Join(listed.Home, entry.Name); entry.Repo == "" || root.has(path.Join(local, "Chart.yaml")) {
		found, err = f.gitChart(ctx, f.Source, root, local)
	} else {
		found, err = f.remoteChart(ctx, f.Source, strings.TrimSuffix(entry.Repo, "/"), entry.Name, entry.Version)
	}
	if err != nil {
		return nil, err
	}
	loaded := &Loaded{Release: cmp.Or(entry.ReleaseName, "release-name"), Chart: found.Chart, Remote: found.remote, Inputs: []string{found.Origin}}
	var layers charts.Layers
	addFile := func(name string) error {
		file, err := inside(listed.Dir, name)
		if strings.Contains(name, "://") {
			return notChecked("its values file %s would have to be fetched", redact.URL(name))
		} else if err != nil || name == "" {
			return err
		}
		data, err := root.read(file)
		layers.AddValues(name, data)
		loaded.Inputs = append(loaded.Inputs, root.show(file))
		return err
	}
	inline, err := json.Marshal(entry.ValuesInline)
	if entry.ValuesMerge == "merge" {
		layers.AddValues("its valuesInline", inline)
	}
	if entry.ValuesMerge != "replace" || entry.ValuesInline == nil {
		err = cmp.Or(err, addFile(entry.ValuesFile))
	}
	if entry.ValuesMerge != "merge" {
		layers.AddValues("its valuesInline", inline)
	}
	for _, name := range entry.AdditionalValuesFiles {
		err = cmp.Or(err, addFile(name))
	}
	if err != nil {
		return nil, err
	}
	loaded.Values, err = layers.Merge()
	loaded.Values.SkipCRDs, loaded.Values.APIVersions = !entry.IncludeCRDs, entry.ApiVersions
	return loaded, err
}
