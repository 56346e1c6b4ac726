package charts

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	helmchart "helm.sh/helm/v3/pkg/chart"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// builder does in memory what `helm dependency build` does, which Argo CD runs on a chart that lacks a dependency.
// Helm's own downloader.Manager would write into the user's chart, and has no limit on what it downloads.
type builder struct {
	*chart.Chart
	// location is the chart's folder, which a file:// repository starts from.
	location string
	// fsys, if set, holds location, and all that a file:// repository may lead to.
	fsys     fs.FS
	source   Source
	progress func(string)
}

// build reports whether it changed the chart. One that has every dependency is left alone.
func (b builder) build(ctx context.Context) (bool, error) {
	parsed, err := b.Parse()
	if err != nil || len(chart.MissingDependencies(parsed)) == 0 {
		return false, err
	}
	wanted := parsed.Metadata.Dependencies
	if parsed.Lock != nil {
		if err := checkLock(parsed); err != nil {
			return false, err
		}
		wanted = parsed.Lock.Dependencies
	}
	b.dropArchives(wanted)
	for _, dependency := range wanted {
		if err := b.addDependency(ctx, dependency); err != nil {
			return false, fmt.Errorf("dependency %s: %w", dependency.Name, err)
		}
	}
	return true, nil
}

// dropArchives removes the packed subcharts, since the command gets all anew. It spares folders, and those that name no repository.
func (b builder) dropArchives(wanted []*helmchart.Dependency) {
	b.Files = slices.DeleteFunc(b.Files, func(file chart.File) bool {
		if path.Dir(file.Name) != "charts" {
			return false
		}
		sub, err := fromArchive(bytes.NewReader(file.Data), file.Name)
		return err == nil && !slices.ContainsFunc(wanted, func(d *helmchart.Dependency) bool { return d.Repository == "" && d.Name == sub.Name() })
	})
}

func (b builder) addDependency(ctx context.Context, dependency *helmchart.Dependency) error {
	if !filepath.IsLocal(dependency.Name) || strings.Contains(dependency.Name, "/") {
		return errors.New("that is no chart's name")
	}
	versions, err := semver.NewConstraint(dependency.Version)
	if err != nil {
		return fmt.Errorf("its version %q is no version or range, so `helm dependency build` refuses it", dependency.Version)
	}
	if dependency.Repository == "" {
		own := b.File("charts/" + dependency.Name + "/Chart.yaml")
		if own == nil {
			return errors.New("it names no repository, and is no folder in charts/")
		}
		return checkVersion(chart.ReadHead(own).Version, versions)
	}
	sub, err := b.get(ctx, dependency)
	if err != nil || sub == nil {
		return err
	}
	head := sub.Head()
	if err := checkVersion(head.Version, versions); err != nil {
		return err
	}
	// Two aliases of one chart share its files.
	folder := "charts/" + dependency.Name + "-" + head.Version
	if b.File(folder+"/Chart.yaml") != nil {
		return nil
	}
	for _, file := range sub.Files {
		if err := b.Add(folder+"/"+file.Name, int64(len(file.Data)), func() ([]byte, error) { return file.Data, nil }); err != nil {
			return err
		}
		b.Files[len(b.Files)-1].Added = true
	}
	return nil
}

func checkVersion(version string, wanted *semver.Constraints) error {
	if parsed, err := semver.NewVersion(version); err != nil || !wanted.Check(parsed) {
		return fmt.Errorf("its version is %q and not %s, so `helm dependency build` refuses it", version, wanted)
	}
	return nil
}

// get reads one dependency as it is: the command does not get what a dependency lacks in its turn.
// It returns nil for one that is left out.
func (b builder) get(ctx context.Context, dependency *helmchart.Dependency) (*chart.Chart, error) {
	if b.source.Mirror != nil {
		if sub, err := b.source.Mirror(dependency.Repository, dependency.Name, dependency.Version); sub != nil || err != nil {
			return sub, err
		}
	}
	if b.source.Offline && !strings.HasPrefix(dependency.Repository, "file://") {
		return nil, nil
	}
	// The parent's credentials are for the parent's host only.
	source := Source{
		Version:               dependency.Version,
		Cache:                 b.source.Cache,
		Confined:              b.source.Confined,
		PlainHTTP:             b.source.PlainHTTP,
		CAFile:                b.source.CAFile,
		InsecureSkipTLSVerify: b.source.InsecureSkipTLSVerify,
	}
	reference := dependency.Name
	if folder, isLocal := strings.CutPrefix(dependency.Repository, "file://"); isLocal && b.fsys != nil {
		if inside := path.Join(b.location, folder); !path.IsAbs(folder) && fs.ValidPath(inside) {
			return FromFS(b.fsys, inside, path.Join(b.Origin, folder))
		}
		return nil, fmt.Errorf("%s is outside the repository", dependency.Repository)
	} else if isLocal {
		if info, err := os.Stat(b.location); err != nil || !info.IsDir() || b.source.Confined {
			return nil, errors.New("it is not in charts/, and only a chart in a folder may name a file:// repository")
		}
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(b.location, folder)
		}
		reference = folder
	} else if alias, isAlias := repositoryAlias(dependency.Repository); isAlias {
		reference = alias + "/" + dependency.Name
	} else {
		source.Repo = dependency.Repository
	}
	sub, _, err := read(ctx, reference, source, b.progress)
	if err != nil {
		return nil, err
	}
	if parsed, err := sub.Parse(); err == nil {
		for _, name := range chart.MissingDependencies(parsed) {
			b.progress(fmt.Sprintf("%s lacks its own dependency %s. `helm dependency build` does not get that, so it is left out", dependency.Name, name))
		}
	}
	return sub, nil
}

// repositoryAlias reads "@name" and "alias:name".
func repositoryAlias(repository string) (string, bool) {
	if name, ok := strings.CutPrefix(repository, "@"); ok {
		return name, true
	}
	return strings.CutPrefix(repository, "alias:")
}
