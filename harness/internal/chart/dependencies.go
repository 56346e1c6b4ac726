package chart

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
)

func (c *Chart) addDependencies(ctx context.Context, location string, parent Source, progress func(string), depth int) error {
	parsed, err := c.parse()
	if err != nil {
		return fmt.Errorf("%s: %w", c.Origin, err)
	}
	have := map[string]bool{}
	for _, sub := range parsed.Dependencies() {
		have[sub.Name()] = true
	}
	added := map[string]bool{}
	for _, dependency := range parsed.Metadata.Dependencies {
		version := lockedVersion(parsed.Lock, dependency)
		if have[dependency.Name] || added[dependency.Name+version] {
			continue
		}
		// The parent's credentials are for the parent's host only.
		source := Source{Version: version, PlainHTTP: parent.PlainHTTP, CAFile: parent.CAFile, InsecureSkipTLSVerify: parent.InsecureSkipTLSVerify}
		reference, err := dependencyReference(location, dependency, &source)
		var sub *Chart
		if err == nil {
			sub, err = locate(ctx, reference, source, progress, depth+1)
		}
		if err != nil {
			return fmt.Errorf("%s: dependency %s: %w", c.Origin, dependency.Name, err)
		}
		folder := "charts/" + dependency.Name
		if c.File(folder+"/Chart.yaml") != nil {
			folder += fmt.Sprint("-", len(added))
		}
		added[dependency.Name+version] = true
		for _, file := range sub.Files {
			if err := c.add(folder+"/"+file.Name, int64(len(file.Data)), func() ([]byte, error) { return file.Data, nil }); err != nil {
				return fmt.Errorf("%s: %w", c.Origin, err)
			}
		}
	}
	return nil
}

func lockedVersion(lock *helmchart.Lock, wanted *helmchart.Dependency) string {
	if lock != nil {
		for _, locked := range lock.Dependencies {
			if locked.Name == wanted.Name && chartutil.IsCompatibleRange(wanted.Version, locked.Version) {
				return locked.Version
			}
		}
	}
	return wanted.Version
}

func dependencyReference(location string, dependency *helmchart.Dependency, source *Source) (string, error) {
	switch from := dependency.Repository; {
	case !filepath.IsLocal(dependency.Name) || strings.Contains(dependency.Name, "/"):
		return "", errors.New("that is no chart's name")
	case from == "":
		return "", errors.New("it is not in charts/, and names no repository")
	case strings.HasPrefix(from, "file://"):
		if info, err := os.Stat(location); err != nil || !info.IsDir() {
			return "", errors.New("it is not in charts/, and only a chart in a folder may name a file:// repository")
		}
		if folder := strings.TrimPrefix(from, "file://"); !filepath.IsAbs(folder) {
			return filepath.Join(location, folder), nil
		}
		return strings.TrimPrefix(from, "file://"), nil
	case strings.HasPrefix(from, "@") || strings.HasPrefix(from, "alias:"):
		return strings.TrimPrefix(strings.TrimPrefix(from, "@"), "alias:") + "/" + dependency.Name, nil
	default:
		source.Repo = from
		return dependency.Name, nil
	}
}
