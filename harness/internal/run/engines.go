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
		if oldest := map[string]string{trace.Helm: "3", trace.ArgoCD: "2"}[match[1]]; match[2][1] == '.' && match[2][:1] < oldest {
			return EngineSpec{}, fault.Inputf("--engine %s: hookdiff runs %s from version %s on", entry, trace.EngineTitle(match[1]), oldest)
		}
		return EngineSpec{Name: match[1], Version: match[2]}, nil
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

// GetEngines fetches what is missing, and reads each version from its binary.
func GetEngines(ctx context.Context, cache *tools.Cache, list []string) ([]engine.Engine, error) {
	specs, err := ParseEngines(list)
	if err != nil {
		return nil, err
	}
	var engines []engine.Engine
	for _, spec := range specs {
		e, err := getEngine(ctx, cache, spec)
		if errors.Is(err, tools.ErrUnavailable) && !isPinned(spec) {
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

func getEngine(ctx context.Context, cache *tools.Cache, spec EngineSpec) (engine.Engine, error) {
	if spec.Version == newest {
		_, major, _ := strings.Cut(NewestLine(spec.Name), "@")
		releases, err := tools.Releases(ctx, spec.Name, major)
		if err != nil {
			return nil, err
		}
		spec.Version = releases[len(releases)-1]
	}
	program := spec.Path
	if program == "" {
		var err error
		if program, err = cache.Engine(ctx, spec.Name, spec.Version); err != nil {
			return nil, err
		}
	}
	version, err := tools.ReadVersion(ctx, spec.Name, program)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), fault.Input(err))
	}
	release := version
	if spec.Path != "" {
		// The mark keeps a patched build apart from the release that it is based on. It renders with its line's Helm.
		version, release = version+"+local", tools.Pins().Lines[trace.EngineLine(spec.Name+"@"+version)]
	}
	if spec.Name == trace.Helm {
		return helm.Engine{Path: program, Version: version}, nil
	}
	if release == "" {
		release = tools.Pins().Lines[NewestLine(trace.ArgoCD)]
	}
	argo := argocd.Engine{Path: program, Version: version}
	if argo.HelmVersion, err = cache.HelmOfArgoCD(ctx, release); err != nil {
		return nil, err
	}
	if argo.HelmPath, err = cache.Engine(ctx, trace.Helm, argo.HelmVersion); err != nil {
		return nil, err
	}
	argo.RedisPath, err = cache.Redis(ctx)
	return argo, err
}
