package flux

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	name       = "flux"
	controller = "helm-controller"
	modulePath = "github.com/fluxcd/helm-controller"
)

// Tool describes Flux. Its version is helm-controller's.
var Tool = engine.Tool{
	Tool:         trace.Flux,
	CRDs:         crds,
	JudgesHealth: true,
	Schema:       schemaFile,
	Module:       module,
	CheckVersion: checkVersion,
	Get:          get,
	Renderer:     renderer,
	Entries:      func(version string) []string { return []string{recipe(version).Entry()} },
	Upstream:     "github.com/fluxcd/",
	HowItRan:     "helm-controller ran as a host process, and took the chart from a HelmChart whose status pointed to a local server.",
	BugReport:    bugReport,
	Script:       script,
}

func module(string) string { return modulePath }

func checkVersion(version string) error {
	if semver.Major("v"+version) != "v1" || semver.Compare("v"+version, "v1.5.0") < 0 {
		return errors.New("the version is helm-controller's, which hookdiff runs from 1.5.0 on")
	}
	return nil
}

// recipe has only a build, since the controller is released as an image and no other way.
func recipe(version string) tools.Recipe {
	return tools.Recipe{Name: name, Build: tools.Build{
		Module:   modulePath,
		Version:  version,
		Programs: map[string]string{controller: ""},
		Minutes:  3,
	}}
}

func schemaFile(version string) tools.SourceFile {
	const file = "config/crd/bases/helm.toolkit.fluxcd.io_helmreleases.yaml"
	return tools.SourceFile{Of: recipe(version), Path: file, URL: "https://raw.githubusercontent.com/fluxcd/helm-controller/v" + version + "/" + file}
}

// readVersions returns the controller's version and that of the Helm inside it. It has no flag that tells either.
func readVersions(program string) (own, helmInside string, err error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", "", err
	}
	if info.Main.Path != modulePath {
		return "", "", errors.New("it was not built from " + modulePath)
	}
	for _, dependency := range info.Deps {
		if strings.HasPrefix(dependency.Path, "helm.sh/helm/") {
			helmInside = strings.TrimPrefix(dependency.Version, "v")
		}
	}
	// A build from a checkout has no release, and stands after every one of its line.
	return cmp.Or(tools.BuiltRelease(program, module), "1.99.99"), helmInside, nil
}

func fetch(ctx context.Context, cache *tools.Cache, choice engine.Choice) (b binary, err error) {
	b.Program, err = choice.Fetch(ctx, cache, recipe(choice.Version), controller, func(path string) (version string, err error) {
		version, b.helmInside, err = readVersions(path)
		return version, err
	})
	return b, err
}

func get(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Engine, error) {
	return fetch(ctx, cache, choice)
}

func renderer(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Program, error) {
	b, err := fetch(ctx, cache, choice)
	if err != nil {
		return engine.Program{}, err
	}
	return helm.Release(ctx, cache, b.helmInside)
}

var tellingLine = regexp.MustCompile(`"level":"error"|running '\w+' action|release (is|in|not|out)`)

func bugReport(r engine.Report) []engine.Section {
	return []engine.Section{
		{Heading: "### Describe the bug", Text: r.Happened},
		{Heading: "### Steps to reproduce", Text: r.Reproduction},
		{Heading: "### Expected behavior", Text: r.Expected},
		{Heading: "### Screenshots and recordings", Text: r.Timelines},
		{Heading: "### OS / Distro", Text: r.Kubernetes},
		{Heading: "### Flux version", Text: r.Versions},
		{Heading: "### Flux check", Text: "It does not apply, since only helm-controller ran.\n"},
		{Heading: "### Additional context", Text: r.Log(controller, tellingLine)},
	}
}
