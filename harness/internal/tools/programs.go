package tools

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func major(version string) string {
	first, _, _ := strings.Cut(version, ".")
	return first
}

func engineModule(name, version string) string {
	if name == trace.Helm {
		return "helm.sh/helm/v" + major(version)
	}
	return "github.com/argoproj/argo-cd/v" + major(version)
}

// Engine returns the path of the program helm or argocd.
func (c *Cache) Engine(ctx context.Context, name, version string) (string, error) {
	module, entry := engineModule(name, version), name+"-"+version
	var fill filler
	switch {
	case name == trace.Helm && c.Download:
		entry, fill = entry+officialSuffix, c.downloadHelm(version)
	case name == trace.Helm:
		stamps := []string{module + "/internal/version.version=v" + version}
		fill = c.condaFirst(goBuild{module, version, map[string]string{name: "/cmd/helm"}, stamps}, "kubernetes-helm")
	case c.Download:
		entry, fill = entry+officialSuffix, c.downloadArgoCD(version)
	default:
		fill = goBuild{module, version, map[string]string{name: "/cmd"}, []string{module + "/common.version=" + version}}.fill
	}
	dir, err := c.get(ctx, entry, fill)
	if err != nil {
		return "", c.unavailable(ctx, name, version, err)
	}
	return filepath.Join(dir, name), nil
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
		name, version, ErrUnavailable, cause, other, name)
}

var shippedHelm = regexp.MustCompile(`(?m)^helm\d*_version=(\S+)`)

// HelmOfArgoCD returns the Helm version that an Argo CD release ships.
func (c *Cache) HelmOfArgoCD(ctx context.Context, version string) (string, error) {
	if pinned, ok := Pins().ArgoCDHelm[version]; ok {
		return pinned, nil
	}
	const file = "hack/tool-versions.sh"
	dir, err := c.get(ctx, "argocd-"+version+"-tool-versions", func(ctx context.Context, out, scratch string) error {
		text, err := c.argoCDSource(ctx, scratch, version, file)
		if err != nil {
			return err
		}
		matches := shippedHelm.FindAllSubmatch(text, -1)
		if matches == nil {
			return errors.New(file + " names no Helm version")
		}
		return os.WriteFile(filepath.Join(out, "helm"), matches[len(matches)-1][1], 0o644)
	})
	if err != nil {
		return "", c.unavailable(ctx, trace.ArgoCD, version, err)
	}
	data, err := os.ReadFile(filepath.Join(dir, "helm"))
	return string(data), err
}

func (c *Cache) argoCDSource(ctx context.Context, scratch, version, file string) ([]byte, error) {
	if !c.Download {
		return readFromModule(ctx, scratch, engineModule(trace.ArgoCD, version)+"@v"+version, file)
	}
	var text bytes.Buffer
	err := fetch(ctx, c.Releases.ArgoCDSource+"/v"+version+"/"+file, &text)
	return text.Bytes(), err
}

// ControlPlane returns the folder of kube-apiserver and kube-controller-manager.
func (c *Cache) ControlPlane(ctx context.Context, version string) (string, error) {
	return c.kubernetes(ctx, "kubernetes", version, []string{"kubernetes-server"}, "kube-apiserver", "kube-controller-manager")
}

// NodePrograms returns the folder of what a node image needs besides the control plane.
func (c *Cache) NodePrograms(ctx context.Context, version string) (string, error) {
	packages := []string{"kubernetes-server", "kubernetes-node", "kubernetes-client"}
	return c.kubernetes(ctx, "node", version, packages, "kube-scheduler", "kubeadm", "kubelet", "kubectl")
}

// Kubectl returns the path of kubectl, which only tests and benchmarks need.
func (c *Cache) Kubectl(ctx context.Context, version string) (string, error) {
	dir, err := c.kubernetes(ctx, "kubectl", version, []string{"kubernetes-client"}, "kubectl")
	return filepath.Join(dir, "kubectl"), err
}

func (c *Cache) kubernetes(ctx context.Context, entry, version string, packages []string, programs ...string) (string, error) {
	build := goBuild{module: kubernetesModule, version: version, programs: map[string]string{}}
	for _, name := range programs {
		build.programs[name] = "/cmd/" + name
	}
	minor := major(strings.TrimPrefix(version, "1."))
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		build.stamps = append(build.stamps, pkg+".gitVersion=v"+version, pkg+".gitMajor=1", pkg+".gitMinor="+minor)
	}
	dir, err := c.get(ctx, entry+"-"+version, c.condaFirst(build, packages...))
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("version %s of Kubernetes %w: %w\nCheck the version, or drop --kubernetes", version, ErrUnavailable, err)
	}
	return dir, err
}

// Etcd returns the path of the pinned etcd.
func (c *Cache) Etcd(ctx context.Context) (string, error) {
	build := goBuild{module: etcdModule, version: Pins().Etcd, programs: map[string]string{"etcd": ""}}
	dir, err := c.get(ctx, "etcd-"+build.version, build.fill)
	if err != nil {
		return "", fmt.Errorf("getting etcd: %w", err)
	}
	return filepath.Join(dir, "etcd"), nil
}

// Redis returns the path of a Redis server that takes its address as its argument and $REDIS_PASSWORD.
func (c *Cache) Redis(ctx context.Context) (string, error) {
	dir, err := c.get(ctx, "redis-"+Pins().Miniredis, func(ctx context.Context, out, scratch string) error {
		source, err := fixtures.FS.ReadFile("redis/main.go.txt")
		goMod := "module redis\n\ngo 1.24\n\nrequire github.com/alicebob/miniredis/v2 v" + Pins().Miniredis + "\n"
		err = errors.Join(err,
			os.WriteFile(filepath.Join(scratch, "main.go"), source, 0o644),
			os.WriteFile(filepath.Join(scratch, "go.mod"), []byte(goMod), 0o644))
		if err != nil {
			return err
		}
		return compile(ctx, scratch, "", filepath.Join(out, "redis"), ".", nil)
	})
	if err != nil {
		return "", fmt.Errorf("getting Redis: %w", err)
	}
	return filepath.Join(dir, "redis"), nil
}
