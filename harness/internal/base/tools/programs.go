package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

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
	build := Build{Module: kubernetesModule, Version: version, Programs: map[string]string{}, Minutes: 5}
	var official []Download
	for _, name := range programs {
		build.Programs[name] = "/cmd/" + name
		url := fmt.Sprintf("https://dl.k8s.io/release/v%s/bin/%s/%s/%s", version, runtime.GOOS, runtime.GOARCH, name)
		official = append(official, Download{Program: name, URL: url, Checksums: url + ".sha256"})
	}
	minor, _, _ := strings.Cut(strings.TrimPrefix(version, "1."), ".")
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		build.Stamps = append(build.Stamps, pkg+".gitVersion=v"+version, pkg+".gitMajor=1", pkg+".gitMinor="+minor)
	}
	dir, err := c.getClusterPart(ctx, Recipe{Name: entry, Build: build, Conda: packages, Official: official})
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("version %s of Kubernetes %w: %w\nCheck the version, or drop --kubernetes", version, fault.ErrUnavailable, err)
	}
	return dir, err
}

// getClusterPart takes the official binaries with Download, unless the program is cached already: unlike an engine,
// it is not what a run is about. Kubernetes releases its servers for Linux only.
func (c *Cache) getClusterPart(ctx context.Context, r Recipe) (string, error) {
	if runtime.GOOS != "linux" || c.Has(r.Entry()) {
		r.Official = nil
	}
	return c.Get(ctx, r)
}

// Etcd returns the path of the pinned etcd.
func (c *Cache) Etcd(ctx context.Context) (string, error) {
	build := Build{Module: etcdModule, Version: Pins().Etcd, Programs: map[string]string{"etcd": ""}, Minutes: 1}
	release := "https://github.com/etcd-io/etcd/releases/download/v" + build.Version
	official := Download{
		Program:   "etcd",
		URL:       fmt.Sprintf("%s/etcd-v%s-%s-%s.tar.gz", release, build.Version, runtime.GOOS, runtime.GOARCH),
		Checksums: release + "/SHA256SUMS",
	}
	dir, err := c.getClusterPart(ctx, Recipe{Name: "etcd", Build: build, Conda: []string{"etcd"}, Official: []Download{official}})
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
