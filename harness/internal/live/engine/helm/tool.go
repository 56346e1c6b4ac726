package helm

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const name = "helm"

// Tool describes Helm.
var Tool = engine.Tool{
	Tool:         trace.Helm,
	Module:       module,
	CheckVersion: checkVersion,
	Get:          get,
	Renderer:     fetch,
	Entries:      Entries,
	Upstream:     "github.com/helm/",
	BugReport:    bugReport,
	Script:       script,
}

func module(version string) string {
	major, _, _ := strings.Cut(version, ".")
	return "helm.sh/helm/v" + major
}

func checkVersion(version string) error {
	if semver.Compare(semver.Major("v"+version), "v3") < 0 {
		return errors.New("hookdiff runs Helm from version 3 on")
	}
	return nil
}

func recipe(version string) tools.Recipe {
	archive := fmt.Sprintf("https://get.helm.sh/helm-v%s-%s-%s.tar.gz", version, runtime.GOOS, runtime.GOARCH)
	return tools.Recipe{
		Name: name,
		Build: tools.Build{
			Module:   module(version),
			Version:  version,
			Programs: map[string]string{name: "/cmd/helm"},
			Stamps:   []string{module(version) + "/internal/version.version=v" + version},
			Minutes:  2,
		},
		Conda:    []string{"kubernetes-helm"},
		Official: []tools.Download{{Program: name, URL: archive, Checksums: archive + ".sha256sum"}},
	}
}

// Entries names what a release needs in the cache.
func Entries(version string) []string { return []string{recipe(version).Entry()} }

// Release returns that release of Helm, for an engine that renders with it.
func Release(ctx context.Context, cache *tools.Cache, version string) (engine.Program, error) {
	return fetch(ctx, cache, engine.Choice{Column: trace.Column{Tool: name, Version: version}})
}

func fetch(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Program, error) {
	return choice.Fetch(ctx, cache, recipe(choice.Version), name, func(path string) (string, error) {
		if release := tools.BuiltRelease(path, module); release != "" {
			return release, nil
		}
		return tools.AskVersion(ctx, proc.Spec{Path: path, Args: []string{"version", "--short"}})
	})
}

func get(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Engine, error) {
	program, err := fetch(ctx, cache, choice)
	return binary{Program: program, settings: choice.Settings}, err
}

func bugReport(r engine.Report) []engine.Section {
	return []engine.Section{
		{Heading: "### What happened?", Text: r.Happened + "\n" + r.Timelines},
		{Heading: "### What did you expect to happen?", Text: r.Expected},
		{Heading: "### How can we reproduce it (as minimally and precisely as possible)?", Text: r.Reproduction},
		{Heading: "### Helm version", Text: r.Versions},
		{Heading: "### Kubernetes version", Text: r.Kubernetes},
	}
}
