package gitops

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// applicationSet returns the Applications that Argo CD makes of it. An error is one of ours, and not of the set's.
func (f *finder) applicationSet(ctx context.Context, m manifest) ([]Release, error) {
	set := new(unstructured.Unstructured)
	repositories := map[string][]chart.File{}
	err := m.decode(set)
	if err == nil {
		err = f.pointAtFolders(set, repositories)
	}
	if err != nil {
		return []Release{m.failed(err)}, nil
	}
	text, err := set.MarshalJSON()
	if err != nil {
		return nil, err
	}
	applications, err := f.Expand(ctx, text, repositories)
	if fault.ExitCode(err) == fault.ExitBadInput {
		return []Release{m.failed(err)}, nil
	} else if err != nil {
		return nil, err
	}
	if len(applications) == 0 {
		return []Release{m.failed(hasNoChart("its generators give no Application"))}, nil
	}
	var releases []Release
	for _, text := range applications {
		releases = append(releases, f.application(newManifest(m.place, "Application", text)))
	}
	return releases, nil
}

// pointAtFolders changes only where the set lives and which repositories its generators read.
func (f *finder) pointAtFolders(set *unstructured.Unstructured, repositories map[string][]chart.File) error {
	set.SetNamespace("")
	dropLookalikes(set.Object, "spec")
	spec, _ := set.Object["spec"].(map[string]any)
	dropLookalikes(spec, "generators", "template")
	if err := unstructured.SetNestedField(set.Object, "default", "spec", "template", "spec", "project"); err != nil {
		return errors.New("the ApplicationSet's spec.template is no mapping")
	}
	generators, _, _ := unstructured.NestedFieldNoCopy(set.Object, "spec", "generators")
	return f.pointGenerators(generators, repositories)
}

// dropLookalikes removes the keys that differ from these in letter case only. A cluster would drop them too, but Argo CD's API would read them.
func dropLookalikes(fields map[string]any, keys ...string) {
	for _, key := range keys {
		maps.DeleteFunc(fields, func(other string, _ any) bool { return other != key && strings.EqualFold(other, key) })
	}
}

func (f *finder) pointGenerators(list any, repositories map[string][]chart.File) error {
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
				err = f.pointGenerators(fields["generators"], repositories)
			case "git":
				err = f.pointGit(fields, repositories)
			default:
				err = notChecked("its %s generator needs a live cluster or service", kind)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *finder) pointGit(fields map[string]any, repositories map[string][]chart.File) error {
	url, _ := fields["repoURL"].(string)
	if url == "" {
		return errors.New("a git generator has no repoURL")
	}
	root, err := f.repository(url)
	if err != nil {
		return err
	}
	standIn := rand.Text()
	fields["repoURL"], fields["revision"] = standIn, "HEAD"
	_, readsFiles := fields["files"]
	repositories[standIn], err = generatorFiles(root, readsFiles)
	return err
}

// The limits on what a git generator is given. A larger file is there, and empty.
const (
	maxGeneratorFiles     = 100000
	maxGeneratorFileBytes = 256 << 10
)

func generatorFiles(root folder, withContent bool) ([]chart.File, error) {
	var files []chart.File
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "hookdiff-out"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || entry.Name() == ".git":
			return nil
		case len(files) == maxGeneratorFiles:
			return fmt.Errorf("%s is over the limit of %d files for a git generator", root.shown, maxGeneratorFiles)
		}
		file := chart.File{Name: name}
		if info, infoErr := entry.Info(); withContent && infoErr == nil && info.Size() <= maxGeneratorFileBytes {
			file.Data, err = root.read(name)
		}
		files = append(files, file)
		return err
	})
	return files, err
}
