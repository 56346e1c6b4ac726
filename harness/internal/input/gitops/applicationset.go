package gitops

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// applicationSet takes up the Applications that Argo CD makes of it. An error is one of ours, and not of the set's.
func (f *finder) applicationSet(ctx context.Context, m *manifest) error {
	set := new(unstructured.Unstructured)
	expansion := &expansion{finder: f, of: m, ApplicationSet: spec.ApplicationSet{Repositories: map[string]map[string][]byte{}}}
	err := m.decode(set)
	if err == nil {
		err = expansion.pointAtFolders(ctx, set)
	}
	if err == nil {
		expansion.JSON, err = set.MarshalJSON()
	}
	if err != nil {
		f.listFailed(m, err)
		return nil
	}
	applications, err := f.Expand(ctx, expansion.ApplicationSet)
	switch {
	case fault.ExitCode(err) == fault.ExitBadInput:
		f.listFailed(m, err)
	case err != nil:
		return err
	case len(applications) == 0 && expansion.lacksClusters:
		f.listFailed(m, notChecked("its clusters generator matches no cluster; name a file of Argo CD's cluster Secrets under `cluster` in hookdiff.yaml"))
	case len(applications) == 0:
		f.list(m.row(), hasNoChart("its generators give no Application"))
	}
	generated := &unit{root: m.unit.root, owner: m, inputs: expansion.inputs}
	for _, text := range applications {
		text = bytes.Replace(text, []byte(`"project":"default"`), fmt.Appendf(nil, `"project":%q`, expansion.project), 1)
		child := newManifest(m.place, schema.ParseGroupKind(kindApplication), text)
		child.namespace = m.namespace
		f.add(child, generated, m.seed)
	}
	return nil
}

// expansion is an ApplicationSet on its way to Argo CD.
type expansion struct {
	*finder
	spec.ApplicationSet
	of *manifest
	// project is the set's own, which our Argo CD does not have.
	project       string
	inputs        []string
	lacksClusters bool
}

const secretType = "argocd.argoproj.io/secret-type"

// addClusters takes from each cluster's Secret what a generator can read, and none of its credentials.
func (e *expansion) addClusters() {
	e.Clusters = nil
	candidates := slices.Clone(e.given)
	for _, r := range e.roots {
		if r == e.of.unit.root || e.of.unit.owner == nil {
			candidates = append(candidates, r.objects...)
		}
	}
	for _, m := range candidates {
		if m.Kind != "Secret" {
			continue
		}
		labels := read[struct{ Metadata metav1.ObjectMeta }](m).Metadata.Labels
		isKnown := slices.ContainsFunc(e.Clusters, func(known spec.Cluster) bool { return known.Secret == m.name })
		if data, isEncrypted, err := m.data(); labels[secretType] == "cluster" && err == nil && !isKnown {
			cluster := spec.Cluster{Secret: m.name, Name: data["name"], Server: data["server"], Project: data["project"], Labels: labels, Annotations: m.annotations}
			if isEncrypted {
				cluster.Name, cluster.Server, cluster.Project = m.name, "https://"+m.name+".invalid", ""
			}
			e.Clusters = append(e.Clusters, cluster)
			e.inputs = append(e.inputs, m.file)
		}
	}
	slices.SortFunc(e.Clusters, func(a, b spec.Cluster) int { return cmp.Compare(a.Secret, b.Secret) })
	e.lacksClusters = len(e.Clusters) == 0
}

// pointAtFolders changes only where the set lives and which repositories its generators read.
func (e *expansion) pointAtFolders(ctx context.Context, set *unstructured.Unstructured) error {
	set.SetNamespace("")
	dropLookalikes(set.Object, "spec")
	spec, _ := set.Object["spec"].(map[string]any)
	dropLookalikes(spec, "generators", "template")
	e.project, _, _ = unstructured.NestedString(set.Object, "spec", "template", "spec", "project")
	if err := unstructured.SetNestedField(set.Object, "default", "spec", "template", "spec", "project"); err != nil {
		return errors.New("the ApplicationSet's spec.template is no mapping")
	}
	generators, _, _ := unstructured.NestedFieldNoCopy(set.Object, "spec", "generators")
	return e.pointGenerators(ctx, generators)
}

// dropLookalikes removes the keys that differ from these in letter case only. A cluster would drop them too, but Argo CD's API would read them.
func dropLookalikes(fields map[string]any, keys ...string) {
	for _, key := range keys {
		maps.DeleteFunc(fields, func(other string, _ any) bool { return other != key && strings.EqualFold(other, key) })
	}
}

func (e *expansion) pointGenerators(ctx context.Context, list any) error {
	generators, _ := list.([]any)
	for _, entry := range generators {
		generator, _ := entry.(map[string]any)
		for _, kind := range slices.Sorted(maps.Keys(generator)) {
			fields, _ := generator[kind].(map[string]any)
			dropLookalikes(fields, "generators", "repoURL", "revision")
			var err error
			switch kind {
			case "list", "selector":
			case "matrix", "merge":
				err = e.pointGenerators(ctx, fields["generators"])
			case "clusters":
				e.addClusters()
			case "git":
				err = e.pointGit(ctx, fields)
			default:
				err = notChecked("its %s generator needs a live service", kind)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *expansion) pointGit(ctx context.Context, fields map[string]any) error {
	url, _ := fields["repoURL"].(string)
	if url == "" {
		return errors.New("a git generator has no repoURL")
	}
	revision, _ := fields["revision"].(string)
	root, err := e.repository(ctx, url, revision)
	if err != nil {
		return err
	}
	standIn := rand.Text()
	fields["repoURL"], fields["revision"] = standIn, "HEAD"
	_, readsFiles := fields["files"]
	e.Repositories[standIn], err = generatorFiles(root, readsFiles)
	return err
}

// The limits on what a git generator is given. A larger file is there, and empty.
const (
	maxGeneratorFiles     = 100000
	maxGeneratorFileBytes = 256 << 10
)

func generatorFiles(root folder, withContent bool) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := root.walk(".", func(name string, entry fs.DirEntry) (err error) {
		if len(files) == maxGeneratorFiles {
			return fmt.Errorf("%s is over the limit of %d files for a git generator", root.shown, maxGeneratorFiles)
		}
		info, statErr := fs.Stat(root, name)
		if statErr != nil || !info.Mode().IsRegular() {
			return nil
		}
		if files[name] = nil; withContent && info.Size() <= maxGeneratorFileBytes {
			files[name], err = root.read(name)
		}
		return err
	})
	return files, err
}
