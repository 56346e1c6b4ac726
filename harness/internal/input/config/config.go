// Package config reads hookdiff.yaml, which holds a repository's settings so that CI and a laptop run the same bare command.
package config

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// FileName is what the file is called.
const FileName = "hookdiff.yaml"

// File is the format. docs/repositories.md explains each key.
type File struct {
	FormatVersion int               `json:"formatVersion" yaml:"formatVersion" jsonschema:"enum=1"`
	Paths         []string          `json:"paths,omitempty" yaml:"paths"`
	Sources       map[string]string `json:"sources,omitempty" yaml:"sources"`
	Cluster       []string          `json:"cluster,omitempty" yaml:"cluster"`
	Variables     map[string]string `json:"variables,omitempty" yaml:"variables"`
	FailOn        string            `json:"failOn,omitempty" yaml:"failOn" jsonschema:"enum=error,enum=warning,enum=info,enum=never"`
	Settings      `yaml:",inline"`
	Releases      []ReleaseSettings `json:"releases,omitempty" yaml:"releases"`
	Skip          []Skip            `json:"skip,omitempty" yaml:"skip"`
}

// Skip leaves the releases whose name matches out of a check.
type Skip struct {
	Name   string `json:"name" yaml:"name"`
	Reason string `json:"reason" yaml:"reason"`
}

// Settings are those that may be given for all releases, or for one.
type Settings struct {
	Engines []string             `json:"engines,omitempty" yaml:"engines"`
	Steps   []string             `json:"steps,omitempty" yaml:"steps"`
	Probes  string               `json:"probes,omitempty" yaml:"probes" jsonschema:"enum=all,enum=none"`
	Setup   []string             `json:"setup,omitempty" yaml:"setup"`
	Assume  []spec.Assumption    `json:"assume,omitempty" yaml:"assume"`
	Accept  []results.Acceptance `json:"accept,omitempty" yaml:"accept"`
}

// ReleaseSettings are those of the releases whose name matches.
type ReleaseSettings struct {
	Name     string `json:"name" yaml:"name"`
	Settings `yaml:",inline"`
}

// Config is a file that has been read, with its paths made ready to open. The zero value is that of no file.
type Config struct {
	File
	// Path is where it is, or "".
	Path string
	text *textfile.File
}

// Find looks in the path's folder and in those above it, up to the top of its checkout. Outside a checkout it also looks in the working directory.
func Find(path string) string {
	dir, _ := filepath.Abs(path)
	checkout := gitops.CheckoutOf(dir)
	if info, err := os.Stat(dir); err != nil {
		dir, _ = os.Getwd()
		checkout = gitops.CheckoutOf(dir)
	} else if !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	places := []string{dir, "."}
	if checkout != "" {
		places = nil
		for ; gitops.CheckoutOf(dir) == checkout; dir = filepath.Dir(dir) {
			places = append(places, dir)
		}
	}
	for _, place := range places {
		if _, err := os.Stat(filepath.Join(place, FileName)); err == nil {
			return shortest(filepath.Join(place, FileName))
		}
	}
	return ""
}

func shortest(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

// Read takes "" for no file. checkEngines refuses a list that --engine would.
func Read(path string, checkEngines func([]string) error) (c Config, err error) {
	if path == "" {
		return c, nil
	}
	c.Path = path
	if c.text, err = textfile.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), path, textfile.MaxBytes, &c.File); err != nil {
		return c, err
	}
	if c.FailOn != "" && results.Severity(c.FailOn).Rank() < 0 {
		return c, c.text.Errorf(textfile.At("failOn"), "failOn is error, warning, info or never, not %q", c.FailOn)
	}
	problems := []error{c.resolveAll(c.Paths, textfile.At("paths")), c.resolveAll(c.Cluster, textfile.At("cluster")), c.check(c.Settings, nil, checkEngines)}
	for _, url := range slices.Sorted(maps.Keys(c.Sources)) {
		c.Sources[url], err = c.resolve(c.Sources[url], textfile.At("sources", url))
		problems = append(problems, err)
	}
	for i, release := range c.Releases {
		if release.Name == "" {
			problems = append(problems, c.text.Errorf(textfile.At("releases", i), "`name` is missing: give a release's, with * as a wildcard"))
		}
		problems = append(problems, c.check(release.Settings, textfile.At("releases", i), checkEngines))
	}
	for i, skip := range c.Skip {
		if skip.Name == "" || strings.TrimSpace(skip.Reason) == "" {
			problems = append(problems, c.text.Errorf(textfile.At("skip", i), "give the release's `name`, and a `reason` for whoever reads this next"))
		}
	}
	return c, cmp.Or(problems...)
}

func (c Config) check(s Settings, at textfile.Path, checkEngines func([]string) error) error {
	key := func(name string) textfile.Path { return append(slices.Clip(at), name) }
	if len(s.Engines) > 0 {
		if slices.ContainsFunc(s.Engines, func(entry string) bool { return strings.Contains(entry, "=") || strings.Contains(entry, "@newest") }) {
			return c.text.Errorf(key("engines"), "a file may name only releases of the engines, and no program to run: pass that with --engine")
		}
		if err := checkEngines(s.Engines); err != nil {
			return c.text.Errorf(key("engines"), "%s", strings.TrimPrefix(err.Error(), "--"))
		}
	}
	if !slices.Contains([]string{"", "all", "none"}, s.Probes) {
		return c.text.Errorf(key("probes"), "probes is all or none, not %q", s.Probes)
	}
	if _, err := spec.StepsOf(s.Steps); err != nil && len(s.Steps) > 0 {
		return c.text.Errorf(key("steps"), "%s", err)
	}
	return cmp.Or(
		c.resolveAll(s.Setup, key("setup")),
		catalogue.Assumptions{Entries: s.Assume, File: c.text, At: key("assume")}.Validate(),
		CheckAccepted(s.Accept, c.text, key("accept")))
}

func (c Config) resolveAll(paths []string, at textfile.Path) (err error) {
	for i := range paths {
		if paths[i], err = c.resolve(paths[i], slices.Concat(at, textfile.At(i))); err != nil {
			return err
		}
	}
	return nil
}

// resolve takes a path from the file's folder. It must stay inside the checkout, or without one inside that folder, since the file may come with a pull request.
func (c Config) resolve(path string, at textfile.Path) (string, error) {
	dir := filepath.Dir(c.Path)
	joined := filepath.Join(dir, path)
	if _, err := os.Stat(joined); err != nil {
		return "", c.text.Errorf(at, "there is no %s", joined)
	}
	if filepath.IsAbs(path) || !gitops.Contains(cmp.Or(gitops.CheckoutOf(dir), dir), joined) {
		return "", c.text.Errorf(at, "%s is outside the repository: pass it on the command line", path)
	}
	return joined, nil
}

// Files lists the file itself and those that it brings into a check.
func (c Config) Files() []string {
	if c.Path == "" {
		return nil
	}
	files := slices.Concat([]string{c.Path}, c.Setup, c.Cluster)
	for _, release := range c.Releases {
		files = append(files, release.Setup...)
	}
	return files
}

// Assumes reports whether the file has an assumption for any release.
func (c Config) Assumes() bool {
	return len(c.Assume) > 0 || slices.ContainsFunc(c.Releases, func(release ReleaseSettings) bool { return len(release.Assume) > 0 })
}

// Release is all that the file says of one release.
type Release struct {
	// Settings has the lists joined, and of the rest the last one given. Its Assume holds the entries for all releases.
	Settings
	// Own holds the assumptions that name the release, each of which must fit its chart.
	Own []catalogue.Assumptions
}

// For takes a release's name.
func (c Config) For(name string) Release {
	r := Release{Settings: c.Settings}
	for i, own := range c.Releases {
		if !Matches(own.Name, name) {
			continue
		}
		if len(own.Engines) > 0 {
			r.Engines = own.Engines
		}
		if len(own.Steps) > 0 {
			r.Steps = own.Steps
		}
		r.Probes = cmp.Or(own.Probes, r.Probes)
		r.Setup = slices.Concat(r.Setup, own.Setup)
		r.Accept = slices.Concat(r.Accept, own.Accept)
		r.Own = append(r.Own, catalogue.Assumptions{Entries: own.Assume, File: c.text, At: textfile.At("releases", i, "assume")})
	}
	return r
}

// WhySkipped is the reason for which the release is left out, or "".
func (c Config) WhySkipped(name string) string {
	for _, skip := range c.Skip {
		if Matches(skip.Name, name) {
			return skip.Reason
		}
	}
	return ""
}

// Matches takes * for any text. A name also stands for the rows that add a file to it, such as shop/ha-values.yaml.
func Matches(pattern, name string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `(/.*| in .*| \(removed\))?$`).MatchString(name)
}
