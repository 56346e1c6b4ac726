package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/argocd"
	"github.com/hookdiff/hookdiff/harness/internal/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// DefaultEngines is the default of --engine.
var DefaultEngines = []string{"helm@3", "argocd@2"}

// newest stands for the latest release of an engine's newest pinned line.
const newest = "newest"

// EngineSpec is one entry of --engine: an exact version, or a binary of the user's.
type EngineSpec struct{ Name, Version, Path string }

var exactEngine = regexp.MustCompile(`^(helm|argocd)@v?(\d+\.\d+\.\d+(?:-[0-9A-Za-z.]+)?)$`)

// ParseEngines reads --engine.
func ParseEngines(list []string) ([]EngineSpec, error) {
	if len(list) == 0 {
		list = DefaultEngines
	}
	lines := slices.Sorted(maps.Keys(tools.Pins().Lines))
	var specs []EngineSpec
	for _, entry := range list {
		entries := []string{strings.TrimSpace(entry)}
		if entries[0] == "all" {
			entries = lines
		}
		for _, entry := range entries {
			spec, err := parseEngine(entry, lines)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(specs, spec) {
				specs = append(specs, spec)
			}
		}
	}
	return specs, nil
}

func parseEngine(entry string, lines []string) (EngineSpec, error) {
	if i := slices.IndexFunc(DefaultEngines, func(line string) bool { return trace.EngineName(line) == entry }); i >= 0 {
		entry = DefaultEngines[i]
	}
	if pinned, ok := tools.Pins().Lines[entry]; ok {
		return EngineSpec{Name: trace.EngineName(entry), Version: pinned}, nil
	}
	if name, isNewest := strings.CutSuffix(entry, "@"+newest); isNewest && (name == trace.Helm || name == trace.ArgoCD) {
		return EngineSpec{Name: name, Version: newest}, nil
	}
	if match := exactEngine.FindStringSubmatch(entry); match != nil {
		spec := EngineSpec{Name: match[1], Version: match[2]}
		return spec, checkAge(spec)
	}
	name, program, _ := strings.Cut(entry, "=")
	if (name != trace.Helm && name != trace.ArgoCD) || program == "" {
		return EngineSpec{}, fault.Inputf("--engine %q: write all, a line (%s), an exact version such as helm@3.19.0, helm=PATH or argocd=PATH", entry, strings.Join(lines, ", "))
	}
	if _, err := os.Stat(program); err != nil {
		if found, err := exec.LookPath(program); err == nil {
			program = found
		}
	}
	program, err := filepath.Abs(program)
	if err == nil {
		_, err = exec.LookPath(program)
	}
	if err != nil {
		return EngineSpec{}, fault.Inputf("--engine %s: not a program that can be run: %w", entry, errors.Unwrap(err))
	}
	return EngineSpec{Name: name, Path: program}, nil
}

func checkAge(spec EngineSpec) error {
	olderThan := func(line string) bool { return semver.Compare(semver.Major("v"+spec.Version), line) < 0 }
	switch {
	case spec.Name == trace.Helm && olderThan("v3"):
		return fault.Inputf("--engine helm@%s: hookdiff runs Helm from version 3 on", spec.Version)
	case spec.Name == trace.ArgoCD && olderThan("v2") && spec.Version != tools.ArgoCD1:
		return fault.Inputf("--engine argocd@%s: hookdiff runs Argo CD from version 2 on, and %s", spec.Version, tools.ArgoCD1)
	default:
		return nil
	}
}

// GetEngines fetches what is missing, and reads each version from its binary.
func GetEngines(ctx context.Context, cache *tools.Cache, list []string) ([]engine.Engine, error) {
	specs, err := ParseEngines(list)
	if err != nil {
		return nil, err
	}
	var engines []engine.Engine
	for _, spec := range specs {
		e, err := getEngine(ctx, cache, spec)
		if errors.Is(err, fault.ErrUnavailable) && !isPinned(spec) {
			return nil, fault.Input(err)
		} else if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(engines, func(other engine.Engine) bool { return other.ID() == e.ID() }) {
			if spec.Path == "" {
				continue
			}
			return nil, fault.Inputf("--engine names two binaries that both call themselves %s; run them apart and compare with `hookdiff report --against`", e.ID())
		}
		engines = append(engines, e)
	}
	return engines, nil
}

// NewestLine is "helm@4" for "helm".
func NewestLine(name string) string {
	lines := slices.DeleteFunc(slices.Collect(maps.Keys(tools.Pins().Lines)), func(line string) bool { return trace.EngineName(line) != name })
	return slices.Max(lines)
}

func isPinned(spec EngineSpec) bool {
	return tools.Pins().Lines[trace.EngineLine(spec.Name+"@"+spec.Version)] == spec.Version
}

// getProgram returns the engine's program, and the version that it tells.
func getProgram(ctx context.Context, cache *tools.Cache, spec EngineSpec) (program, version string, err error) {
	if program = spec.Path; program == "" {
		if program, err = cache.Engine(ctx, spec.Name, spec.Version); err != nil {
			return "", "", err
		}
	}
	if version, err = tools.ReadVersion(ctx, spec.Name, program); err != nil {
		return "", "", cmp.Or(context.Cause(ctx), fault.Input(err))
	}
	if spec.Path != "" {
		// The mark keeps a patched build apart from the release that it is based on.
		version += "+local"
	}
	return program, version, nil
}

// resolveNewest puts a version in place of "newest".
func resolveNewest(ctx context.Context, spec EngineSpec) (EngineSpec, error) {
	if spec.Version != newest {
		return spec, nil
	}
	_, major, _ := strings.Cut(NewestLine(spec.Name), "@")
	releases, err := tools.Releases(ctx, spec.Name, major)
	if err != nil {
		return spec, err
	}
	spec.Version = releases[len(releases)-1]
	return spec, nil
}

// stockRelease is the Argo CD whose Helm and settings an engine gets: its own, or for a user's binary the pinned one of its line.
func stockRelease(ctx context.Context, cache *tools.Cache, spec EngineSpec) (string, error) {
	if spec.Path == "" {
		return spec.Version, nil
	}
	_, version, err := getProgram(ctx, cache, spec)
	lines := tools.Pins().Lines
	return cmp.Or(lines[trace.EngineLine(spec.Name+"@"+version)], lines[NewestLine(spec.Name)]), err
}

// getRenderer returns the Helm that an engine is, or renders with. It does not build Argo CD.
func getRenderer(ctx context.Context, cache *tools.Cache, spec EngineSpec) (renderer helm.Engine, err error) {
	if spec, err = resolveNewest(ctx, spec); err != nil {
		return renderer, err
	}
	if spec.Name == trace.ArgoCD {
		release, err := stockRelease(ctx, cache, spec)
		if err != nil {
			return renderer, err
		}
		spec = EngineSpec{Name: trace.Helm}
		if spec.Version, err = cache.HelmOfArgoCD(ctx, release); err != nil {
			return renderer, err
		}
	}
	renderer.Path, renderer.Version, err = getProgram(ctx, cache, spec)
	return renderer, err
}

func getEngine(ctx context.Context, cache *tools.Cache, spec EngineSpec) (engine.Engine, error) {
	spec, err := resolveNewest(ctx, spec)
	if err != nil {
		return nil, err
	}
	if spec.Name == trace.Helm {
		return getRenderer(ctx, cache, spec)
	}
	var argo argocd.Engine
	if argo.Path, argo.Version, err = getProgram(ctx, cache, spec); err != nil {
		return nil, err
	}
	if argo.StockVersion, err = stockRelease(ctx, cache, spec); err != nil {
		return nil, err
	}
	if argo.Stock, err = cache.SettingsOfArgoCD(ctx, argo.StockVersion); err != nil {
		return nil, err
	}
	renderer, err := getRenderer(ctx, cache, spec)
	if err != nil {
		return nil, err
	}
	argo.HelmPath, argo.HelmVersion = renderer.Path, renderer.Version
	argo.RedisPath, err = cache.Redis(ctx)
	return argo, err
}
