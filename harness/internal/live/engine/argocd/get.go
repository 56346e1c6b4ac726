package argocd

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func recipe(version string) tools.Recipe {
	r := tools.Recipe{Name: name, Build: tools.Build{
		Module:  module(version),
		Version: version,
		Stamps:  []string{module(version) + "/common.version=" + version},
	}}
	if version == version1 {
		// Its servers were released only inside an image.
		r.Build.Minutes = 2
		r.Build.Programs = map[string]string{
			"argocd-application-controller": "/cmd/argocd-application-controller",
			"argocd-repo-server":            "/cmd/argocd-repo-server",
		}
		// Older ones read the runtime's maps by a layout that Go has changed since.
		r.Build.Upgrades = map[string]string{
			"github.com/modern-go/reflect2": "v1.0.2",
			"github.com/json-iterator/go":   "v1.1.12",
		}
		return r
	}
	r.Build.Minutes = 4
	r.Build.Programs = map[string]string{name: "/cmd"}
	// Despite its name, the package is the whole binary, servers included.
	r.Conda = []string{"argocd-cli"}
	release := "https://github.com/argoproj/argo-cd/releases/download/v" + version
	r.Official = []tools.Download{{
		Program:   name,
		URL:       fmt.Sprintf("%s/argocd-%s-%s", release, runtime.GOOS, runtime.GOARCH),
		Checksums: release + "/cli_checksums.txt",
	}}
	return r
}

// The files of Argo CD's source that say what a stock install of a release has.
const (
	toolVersionsFile = "hack/tool-versions.sh"
	settingsFile     = "manifests/base/config/argocd-cm.yaml"
)

func sourceFile(version, file string) tools.SourceFile {
	return tools.SourceFile{Of: recipe(version), Path: file, URL: "https://raw.githubusercontent.com/argoproj/argo-cd/v" + version + "/" + file}
}

func entries(version string) []string {
	own := []string{recipe(version).Entry(), sourceFile(version, settingsFile).Entry(), "redis-" + tools.Pins().Miniredis}
	return slices.Concat(own, helm.Entries(tools.Pins().RendersWith[name+"@"+version]))
}

func fetch(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Program, error) {
	program := name
	if choice.Version == version1 {
		program = "argocd-application-controller"
	}
	return choice.Fetch(ctx, cache, recipe(choice.Version), program, func(path string) (string, error) { return readVersion(ctx, path) })
}

func readVersion(ctx context.Context, program string) (string, error) {
	if release := tools.BuiltRelease(program, module); release != "" {
		return release, nil
	}
	version, err := tools.AskVersion(ctx, proc.Spec{
		Path: program,
		Args: []string{"version", "--short", "--client", "--config", os.DevNull},
		Env:  []string{"ARGOCD_BINARY_NAME=argocd"},
	})
	// Without its release flags Argo CD calls itself 99.99.99. The module path still gives the line.
	if info, infoErr := buildinfo.ReadFile(program); version == "99.99.99" && infoErr == nil {
		version = strings.TrimPrefix(path.Base(info.Main.Path), "v") + ".99.99"
	}
	return version, err
}

// stockRelease is the Argo CD whose Helm and settings an engine gets: its own, or for a user's binary the pinned one of its line.
func stockRelease(ctx context.Context, cache *tools.Cache, choice engine.Choice) (trace.Column, error) {
	if choice.Path == "" {
		return choice.Plain(), nil
	}
	program, err := fetch(ctx, cache, choice)
	pinned := engine.PinnedLines(name)
	for _, release := range pinned {
		if release.Line() == (trace.Column{Tool: name, Version: program.Version}).Line() {
			return release, err
		}
	}
	return pinned[len(pinned)-1], err
}

// The key is helm3_version up to 3.4, then helm4_version, and HELM_VERSION from 3.6 on.
var shippedHelm = regexp.MustCompile(`(?mi)^helm\d*_version=["']?v?([\w.-]+)`)

// readHelmVersion takes the last, since old releases name Helm 2 before Helm 3.
func readHelmVersion(toolVersions []byte) (string, error) {
	matches := shippedHelm.FindAllSubmatch(toolVersions, -1)
	if matches == nil {
		return "", fmt.Errorf("%s names no Helm version", toolVersionsFile)
	}
	return string(matches[len(matches)-1][1]), nil
}

func shippedHelmOf(ctx context.Context, cache *tools.Cache, version string) (string, error) {
	text, err := cache.Read(ctx, sourceFile(version, toolVersionsFile))
	if err != nil {
		return "", err
	}
	return readHelmVersion(text)
}

// renderer does not build Argo CD.
func renderer(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Program, error) {
	release, err := stockRelease(ctx, cache, choice)
	if err != nil {
		return engine.Program{}, err
	}
	version, pinned := tools.Pins().RendersWith[release.String()]
	if !pinned {
		if version, err = shippedHelmOf(ctx, cache, release.Version); err != nil {
			return engine.Program{}, engine.Unavailable(ctx, cache, release, err)
		}
	}
	return helm.Release(ctx, cache, version)
}

// stockSettings returns the data of the argocd-cm that a release's own manifests install.
func stockSettings(ctx context.Context, cache *tools.Cache, release trace.Column) (map[string]string, error) {
	var stock corev1.ConfigMap
	text, err := cache.Read(ctx, sourceFile(release.Version, settingsFile))
	if err == nil {
		err = yaml.Unmarshal(text, &stock)
	}
	if err != nil {
		return nil, engine.Unavailable(ctx, cache, release, err)
	}
	return stock.Data, nil
}

func get(ctx context.Context, cache *tools.Cache, choice engine.Choice) (_ engine.Engine, err error) {
	e := binary{settings: choice.Settings}
	if e.Program, err = fetch(ctx, cache, choice); err != nil {
		return nil, err
	}
	if e.stockRelease, err = stockRelease(ctx, cache, choice); err != nil {
		return nil, err
	}
	if e.stock, err = stockSettings(ctx, cache, e.stockRelease); err != nil {
		return nil, err
	}
	if e.helm, err = renderer(ctx, cache, choice); err != nil {
		return nil, err
	}
	e.redisPath, err = cache.Redis(ctx)
	return e, err
}
