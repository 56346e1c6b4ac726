package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// remoteEntry matches what Kustomize takes for a URL or a git repository.
var remoteEntry = regexp.MustCompile(`(?i)^(git::|[a-z]+://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// Parse reads a kustomization, with its deprecated fields moved to the current ones.
func Parse(text []byte) (*types.Kustomization, error) {
	k := new(types.Kustomization)
	err := k.Unmarshal(text)
	k.FixKustomization()
	return k, err
}

// confine returns the kustomization with local entries in the place of remote bases and of `helmCharts`.
func (f *fileSystem) confine(dir string, text []byte) ([]byte, error) {
	k, err := Parse(text)
	if err != nil {
		// Kustomize reports it in its own words.
		return text, nil
	}
	f.hasOwnSchema = f.hasOwnSchema || len(k.OpenAPI) > 0
	k.Resources = f.localEntries(dir, k.Resources)
	k.Components = f.localEntries(dir, k.Components)
	// Flux refuses `helmCharts`.
	if f.job.Flux == nil {
		if err := f.inflate(dir, k); err != nil {
			return nil, err
		}
	}
	if dir == path.Join(top, f.job.Dir) {
		if err := addEdits(k, f.job.Edits); err != nil {
			return nil, err
		}
		k.BuildMetadata = append(k.BuildMetadata, types.OriginAnnotations)
	}
	if k.CheckEmpty() != nil && len(f.result.Remote)+len(f.result.Charts) > 0 {
		// It is empty only by our doing.
		k.BuildMetadata = []string{types.OriginAnnotations}
	}
	return yaml.Marshal(k)
}

func (f *fileSystem) localEntries(dir string, entries []string) (local []string) {
	for _, entry := range entries {
		base, isMapped := f.job.Bases[entry]
		switch {
		case !remoteEntry.MatchString(entry):
			local = append(local, entry)
		case isMapped:
			at := fmt.Sprint("/base-", len(f.mounts))
			f.mount(at, base.Root)
			local = append(local, path.Join(strings.Repeat("../", strings.Count(dir, "/")), at, base.Path))
		default:
			f.result.Remote = append(f.result.Remote, entry)
		}
	}
	return local
}

// inflate takes the place of Kustomize's generator, which would run Helm with flags and files that the kustomization chooses.
func (f *fileSystem) inflate(dir string, k *types.Kustomization) error {
	home := types.HelmDefaultHome
	if k.HelmGlobals != nil {
		home = cmp.Or(k.HelmGlobals.ChartHome, home)
	}
	for i, entry := range k.HelmCharts {
		file := fmt.Sprintf("helmCharts-%d.yaml", i+1)
		key := path.Join(dir, file)
		if rendered, isInflated := f.job.Inflated[key]; isInflated {
			f.added[key] = rendered
			k.Resources = append(k.Resources, file)
			continue
		}
		inside, err := filepath.Rel(top, dir)
		if err != nil {
			return err
		}
		entry.Namespace = cmp.Or(entry.Namespace, k.Namespace)
		text, err := json.Marshal(entry)
		if err != nil {
			return err
		}
		f.result.Charts = append(f.result.Charts, HelmChart{Key: key, Dir: inside, Home: path.Join(inside, home), Entry: text})
	}
	k.HelmCharts, k.HelmGlobals = nil, nil
	return nil
}

// addEdits does what Argo CD has `kustomize edit` do.
func addEdits(k *types.Kustomization, text []byte) error {
	if text == nil {
		return nil
	}
	var edits types.Kustomization
	if err := json.Unmarshal(text, &edits); err != nil {
		return err
	}
	k.Namespace = cmp.Or(edits.Namespace, k.Namespace)
	k.NamePrefix = cmp.Or(edits.NamePrefix, k.NamePrefix)
	k.NameSuffix = cmp.Or(edits.NameSuffix, k.NameSuffix)
	k.Patches = append(k.Patches, edits.Patches...)
	k.Labels = append(k.Labels, edits.Labels...)
	k.Replicas = append(k.Replicas, edits.Replicas...)
	for _, component := range edits.Components {
		if !remoteEntry.MatchString(component) && !slices.Contains(k.Components, component) {
			k.Components = append(k.Components, component)
		}
	}
	for _, image := range edits.Images {
		k.Images = append(slices.DeleteFunc(k.Images, func(old types.Image) bool { return old.Name == image.Name }), image)
	}
	if k.CommonAnnotations == nil {
		k.CommonAnnotations = map[string]string{}
	}
	maps.Copy(k.CommonAnnotations, edits.CommonAnnotations)
	return nil
}

// SplitRemote follows Kustomize: the repository ends at a double slash, at .git, or else after two parts of the path.
func SplitRemote(entry string) (repository, inside, revision string) {
	address, rawQuery, _ := strings.Cut(strings.TrimPrefix(entry, "git::"), "?")
	query, _ := url.ParseQuery(rawQuery)
	revision = cmp.Or(query.Get("ref"), query.Get("version"))
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	for _, mark := range []string{"//", ".git/"} {
		if repository, inside, isMarked := strings.Cut(address, mark); isMarked {
			return repository, inside, revision
		}
	}
	parts := strings.SplitN(strings.Replace(address, ":", "/", 1), "/", 4)
	if len(parts) < 4 {
		return address, ".", revision
	}
	return path.Join(parts[:3]...), parts[3], revision
}
