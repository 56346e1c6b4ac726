package charts

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"helm.sh/helm/v3/pkg/ignore"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// FromFS reads the chart in dir. It follows symbolic links and obeys .helmignore, as Helm does.
func FromFS(fsys fs.FS, dir, origin string) (*chart.Chart, error) {
	if _, err := fs.Stat(fsys, path.Join(dir, "Chart.yaml")); err != nil {
		return nil, fmt.Errorf("%s: no Chart.yaml is there, so it is not a chart", origin)
	}
	rules := ignore.Empty()
	if text, err := fs.ReadFile(fsys, path.Join(dir, ignore.HelmIgnore)); err == nil {
		if rules, err = ignore.Parse(bytes.NewReader(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", path.Join(origin, ignore.HelmIgnore), err)
		}
	}
	rules.AddDefaults()
	c := &chart.Chart{Origin: origin}
	if err := readDir(c, fsys, dir, "", rules); err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	return c, nil
}

const maxDepth = 40

func readDir(c *chart.Chart, fsys fs.FS, root, dir string, rules *ignore.Rules) error {
	if strings.Count(dir, "/") > maxDepth {
		return fmt.Errorf("folders nest more than %d deep: is there a loop of symbolic links?", maxDepth)
	}
	entries, err := fs.ReadDir(fsys, path.Join(root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(fsys, path.Join(root, name))
		switch {
		case err != nil:
		case entry.Name() == ".git" || (name != ignore.HelmIgnore && rules.Ignore(name, info)):
		case info.IsDir():
			err = readDir(c, fsys, root, name, rules)
		case !info.Mode().IsRegular():
			err = fmt.Errorf("%s is not a regular file", name)
		default:
			err = c.Add(name, info.Size(), func() ([]byte, error) { return fs.ReadFile(fsys, path.Join(root, name)) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NameOf is the name of the chart that a reference leads to, as far as that can be told without fetching it.
func NameOf(reference string) string {
	text, _ := os.ReadFile(filepath.Join(reference, "Chart.yaml"))
	return cmp.Or(chart.ReadHead(text).Name, path.Base(reference))
}

// ReadIn reads a folder or an archive inside fsys as it is.
func ReadIn(fsys fs.FS, name, origin string) (*chart.Chart, error) {
	if path.Ext(name) == ".tgz" {
		return fromArchiveIn(fsys, name, origin)
	}
	return FromFS(fsys, name, origin)
}
