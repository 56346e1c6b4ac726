package gitops

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/gobwas/glob"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// directorySource is the `directory` of an Application's source.
type directorySource struct {
	Recurse bool   `json:"recurse,omitempty"`
	Include string `json:"include,omitempty"`
	Exclude string `json:"exclude,omitempty"`
}

// kustomizeSource is the `kustomize` of an Application's source.
type kustomizeSource struct {
	NamePrefix            string            `json:"namePrefix,omitempty"`
	NameSuffix            string            `json:"nameSuffix,omitempty"`
	Namespace             string            `json:"namespace,omitempty"`
	Images                []string          `json:"images,omitempty"`
	CommonLabels          map[string]string `json:"commonLabels,omitempty"`
	CommonAnnotations     map[string]string `json:"commonAnnotations,omitempty"`
	LabelWithoutSelector  bool              `json:"labelWithoutSelector,omitempty"`
	LabelIncludeTemplates bool              `json:"labelIncludeTemplates,omitempty"`
	Patches               []types.Patch     `json:"patches,omitempty"`
	Components            []string          `json:"components,omitempty"`
	Replicas              []struct {
		Name  string             `json:"name"`
		Count intstr.IntOrString `json:"count"`
	} `json:"replicas,omitempty"`
}

// imageOverride is an argument of `kustomize edit set image`.
var imageOverride = regexp.MustCompile(`^(?:([^=]+)=)?(.+?)(?::([\w.*-]+))?(?:@(.+))?$`)

func (k kustomizeSource) edits() ([]byte, error) {
	edits := types.Kustomization{
		NamePrefix:        k.NamePrefix,
		NameSuffix:        k.NameSuffix,
		Namespace:         k.Namespace,
		CommonAnnotations: k.CommonAnnotations,
		Patches:           k.Patches,
		Components:        k.Components,
	}
	if len(k.CommonLabels) > 0 {
		edits.Labels = []types.Label{{Pairs: k.CommonLabels, IncludeSelectors: !k.LabelWithoutSelector, IncludeTemplates: k.LabelIncludeTemplates}}
	}
	for _, replica := range k.Replicas {
		edits.Replicas = append(edits.Replicas, types.Replica{Name: replica.Name, Count: int64(replica.Count.IntValue())})
	}
	for _, text := range k.Images {
		if parts := imageOverride.FindStringSubmatch(text); parts != nil {
			edits.Images = append(edits.Images, types.Image{Name: cmp.Or(parts[1], parts[2]), NewName: parts[2], NewTag: parts[3], Digest: parts[4]})
		}
	}
	return json.Marshal(edits)
}

// buildSource builds a kustomization, or reads a plain folder.
func (f *finder) buildSource(ctx context.Context, s source, at located, into *built) error {
	if !at.root.has(at.dir) {
		return fmt.Errorf("there is no %s", at.root.show(at.dir))
	}
	into.origin = cmp.Or(into.origin, at.root.show(at.dir))
	// Argo CD drops a `directory` that sets nothing.
	isPlain := s.Directory != nil && *s.Directory != directorySource{}
	if isPlain || kustomize.FileIn(at.root, at.dir) == "" {
		return f.readDirectory(*cmp.Or(s.Directory, new(directorySource)), at, into)
	}
	edits, err := cmp.Or(s.Kustomize, new(kustomizeSource)).edits()
	if err != nil {
		return err
	}
	job := kustomize.Job{Dir: at.dir, Edits: edits}
	first, err := f.kustomize(ctx, at.root, job)
	second := first
	if entries := first.charts; err == nil && len(entries) > 0 {
		// The second build shows what is new in each rendering.
		for _, build := range []*kustomized{&first, &second} {
			if job.Inflated, err = f.inflate(ctx, at.root, entries, into); err != nil {
				return err
			}
			if *build, err = f.kustomize(ctx, at.root, job); err != nil {
				return err
			}
		}
	}
	if err == nil && len(first.remote) > 0 {
		err = unmappedBase(first.remote[0])
	}
	into.files = append(into.files, first.inputs...)
	into.add(first.objects, second.objects)
	return err
}

// readDirectory follows getPotentiallyValidManifests of Argo CD's repo-server.
func (f *finder) readDirectory(options directorySource, at located, into *built) error {
	matches := func(pattern, name string) bool {
		compiled, err := glob.Compile(pattern)
		return err == nil && compiled.Match(name)
	}
	return at.root.walk(at.dir, func(name string, _ fs.DirEntry) error {
		inside := strings.TrimPrefix(name, at.dir+"/")
		isChosen := (options.Include == "" || matches(options.Include, inside)) && (options.Exclude == "" || !matches(options.Exclude, inside))
		switch {
		case !isChosen || (!options.Recurse && path.Dir(name) != at.dir):
			return nil
		case path.Ext(name) == ".jsonnet":
			return notChecked("its source has Jsonnet, which hookdiff does not run")
		case !isManifestFile(name):
			return nil
		}
		data, err := at.root.read(name)
		if err != nil || bytes.Contains(data, []byte("+argocd:skip-file-rendering")) {
			return err
		}
		objects, err := readManifests(data, at.root.show(name))
		if err != nil && bytes.Contains(data, []byte("apiVersion:")) && bytes.Contains(data, []byte("kind:")) {
			return fmt.Errorf("%s: %w", at.root.show(name), err)
		}
		into.files = append(into.files, at.root.show(name))
		into.add(objects, objects)
		return nil
	})
}

// addRendered is for an Application's further charts. Offline, a remote one only lends its name and values to the fingerprint.
func (f *finder) addRendered(ctx context.Context, loaded *Loaded, at place, isOffline bool, into *built) error {
	into.inputs = append(into.inputs, loaded.Inputs...)
	into.texts = append(into.texts, loaded.Values.Texts...)
	if isOffline && lacksFiles(loaded.Chart) {
		into.unfetched += loaded.Remote + string(loaded.Values.YAML)
		return nil
	}
	first, firstErr := f.rendered(ctx, loaded, at)
	second, secondErr := f.rendered(ctx, loaded, at)
	into.add(first, second)
	return cmp.Or(firstErr, secondErr)
}
