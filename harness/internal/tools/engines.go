package tools

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// ArgoCD1 is the one release of Argo CD 1 that hookdiff runs: it has the fault of the fifth founding case, and builds today.
const ArgoCD1 = "1.6.2"

func major(version string) string {
	first, _, _ := strings.Cut(version, ".")
	return first
}

func engineModule(name, version string) string {
	switch {
	case name == trace.Helm:
		return "helm.sh/helm/v" + major(version)
	case major(version) == "1":
		return "github.com/argoproj/argo-cd"
	default:
		return "github.com/argoproj/argo-cd/v" + major(version)
	}
}

// Engine returns the path of the program helm or argocd. For ArgoCD1 it is the controller, with the repo-server beside it.
func (c *Cache) Engine(ctx context.Context, name, version string) (string, error) {
	entry, program := name+"-"+version, name
	var fill filler
	switch {
	case name == trace.ArgoCD && version == ArgoCD1:
		// Its servers were released only inside an image.
		program, fill = "argocd-application-controller", c.fromSource(argoCD1Build())
	case name == trace.Helm && c.Download:
		entry, fill = entry+officialSuffix, c.downloadHelm(version)
	case name == trace.Helm:
		fill = c.condaFirst(helmBuild(version), "kubernetes-helm")
	case c.Download:
		entry, fill = entry+officialSuffix, c.downloadArgoCD(version)
	default:
		// Despite its name, the package is the whole binary, servers included.
		fill = c.condaFirst(argoCDBuild(version), "argocd-cli")
	}
	dir, err := c.get(ctx, entry, fill)
	if err != nil {
		return "", c.unavailable(ctx, name, version, err)
	}
	return filepath.Join(dir, program), nil
}

func helmBuild(version string) goBuild {
	module := engineModule(trace.Helm, version)
	return goBuild{
		module:   module,
		version:  version,
		programs: map[string]string{"helm": "/cmd/helm"},
		stamps:   []string{module + "/internal/version.version=v" + version},
		minutes:  2,
	}
}

func argoCDBuild(version string) goBuild {
	module := engineModule(trace.ArgoCD, version)
	return goBuild{
		module:   module,
		version:  version,
		programs: map[string]string{"argocd": "/cmd"},
		stamps:   []string{module + "/common.version=" + version},
		minutes:  4,
	}
}

func argoCD1Build() goBuild {
	build := argoCDBuild(ArgoCD1)
	build.programs = map[string]string{
		"argocd-application-controller": "/cmd/argocd-application-controller",
		"argocd-repo-server":            "/cmd/argocd-repo-server",
	}
	// Older ones read the runtime's maps by a layout that Go has changed since.
	build.upgrades = map[string]string{
		"github.com/modern-go/reflect2": "v1.0.2",
		"github.com/json-iterator/go":   "v1.1.12",
	}
	build.minutes = 2
	return build
}

func (c *Cache) unavailable(ctx context.Context, name, version string, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	other := "pass --download for the official binary"
	if c.Download {
		other = "drop --download to build it"
	}
	return fmt.Errorf("%s@%s %w: %w\nCheck the version, %s, or name a binary of your own with --engine %s=PATH",
		name, version, fault.ErrUnavailable, cause, other, name)
}
