// Package catalogue loads and validates scenarios, so that a bad one is refused before any cluster starts.
package catalogue

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/scenarios"
)

// Catalogue is the scenarios that can be named.
type Catalogue struct {
	FS fs.FS
	// Dir is its folder on disk, or "" for the copy inside the binary.
	Dir       string
	Renderers chart.Renderers
}

// Open prefers the scenarios of the hookdiff checkout that we are run in, so that an edit needs no rebuild.
func Open(renderers chart.Renderers) Catalogue {
	if root := Checkout(); root != "" {
		dir := filepath.Join(root, "scenarios")
		return Catalogue{FS: os.DirFS(dir), Dir: dir, Renderers: renderers}
	}
	return Catalogue{FS: scenarios.FS, Renderers: renderers}
}

// Checkout returns the root of the hookdiff checkout around the working directory, or "".
func Checkout() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if goMod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(goMod) == "github.com/hookdiff/hookdiff" {
			return dir
		}
	}
	return ""
}

// Names lists the scenarios without loading them.
func (c Catalogue) Names() []string { return namesIn(c.FS) }

func namesIn(fsys fs.FS) []string {
	// The pattern is constant, so Glob cannot fail.
	files, _ := fs.Glob(fsys, "*/"+FileName)
	for i := range files {
		files[i] = path.Dir(files[i])
	}
	slices.Sort(files)
	return files
}

// Select loads scenarios by name, pattern or folder, or all of them, and keeps those with any of the tags.
// It reports every bad scenario, not only the first.
func (c Catalogue) Select(ctx context.Context, arguments, tags []string) ([]*scenario.Scenario, error) {
	if len(arguments) == 0 {
		arguments = []string{"*"}
	}
	var selected []*scenario.Scenario
	var problems []error
	for _, argument := range arguments {
		found, err := c.find(ctx, argument)
		problems = append(problems, err)
		for _, s := range found {
			twin := slices.IndexFunc(selected, func(other *scenario.Scenario) bool { return other.Name == s.Name })
			if twin >= 0 && selected[twin].Folder != s.Folder {
				problems = append(problems, fault.Inputf("%s and %s have the same name", selected[twin].Argument, s.Argument))
			}
			if twin < 0 && (len(tags) == 0 || slices.ContainsFunc(tags, s.Spec.HasTag)) {
				selected = append(selected, s)
			}
		}
	}
	if err := cmp.Or(context.Cause(ctx), errors.Join(problems...)); err != nil {
		return nil, err
	}
	if len(selected) == 0 {
		return nil, fault.Inputf("no scenario has the tag %s; see `hookdiff list`", strings.Join(tags, " or "))
	}
	slices.SortStableFunc(selected, func(a, b *scenario.Scenario) int {
		return cmp.Or(cmp.Compare(a.Spec.Group, b.Spec.Group), cmp.Compare(a.Name, b.Name))
	})
	return selected, nil
}

func (c Catalogue) find(ctx context.Context, argument string) ([]*scenario.Scenario, error) {
	var found []*scenario.Scenario
	var problems []error
	for _, name := range namesIn(c.FS) {
		if matches, _ := path.Match(argument, name); !matches {
			continue
		}
		s, err := Load(ctx, c.FS, name, path.Join("scenarios", name), c.Renderers)
		if problems = append(problems, err); err == nil {
			if s.Argument = name; c.Dir != "" {
				s.Folder = filepath.Join(c.Dir, name)
			}
			found = append(found, s)
		}
	}
	if len(problems) > 0 {
		return found, errors.Join(problems...)
	}
	return c.InFolder(ctx, strings.TrimSuffix(argument, string(filepath.Separator)+FileName))
}

// InFolder takes a scenario's folder, or a folder of such folders.
func (c Catalogue) InFolder(ctx context.Context, argument string) ([]*scenario.Scenario, error) {
	if info, err := os.Stat(argument); err != nil || !info.IsDir() {
		return nil, fault.Inputf("%s: no such scenario or folder; see `hookdiff list`", argument)
	}
	folders := namesIn(os.DirFS(argument))
	if _, err := os.Stat(filepath.Join(argument, FileName)); err == nil || len(folders) == 0 {
		folders = []string{"."}
	}
	var found []*scenario.Scenario
	var problems []error
	for _, folder := range folders {
		folder = filepath.Join(argument, folder)
		absolute, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		s, err := Load(ctx, os.DirFS(folder), ".", filepath.ToSlash(folder), c.Renderers)
		if problems = append(problems, err); err == nil {
			s.Name, s.Folder = filepath.Base(absolute), absolute
			if filepath.IsLocal(folder) && folder != "." {
				s.Argument = "./" + s.Argument
			}
			found = append(found, s)
		}
	}
	return found, errors.Join(problems...)
}
