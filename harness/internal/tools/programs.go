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
	"github.com/hookdiff/hookdiff/harness/internal/fault"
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
	build := goBuild{module: kubernetesModule, version: version, programs: map[string]string{}, minutes: 5}
	for _, name := range programs {
		build.programs[name] = "/cmd/" + name
	}
	minor := major(strings.TrimPrefix(version, "1."))
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		build.stamps = append(build.stamps, pkg+".gitVersion=v"+version, pkg+".gitMajor=1", pkg+".gitMinor="+minor)
	}
	dir, err := c.getClusterPart(ctx, entry+"-"+version, c.condaFirst(build, packages...), c.downloadKubernetes(version, programs))
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("version %s of Kubernetes %w: %w\nCheck the version, or drop --kubernetes", version, fault.ErrUnavailable, err)
	}
	return dir, err
}

// getClusterPart takes the official binaries with Download, unless the program is cached already: unlike an engine,
// it is not what a run is about. Kubernetes releases its servers for Linux only.
func (c *Cache) getClusterPart(ctx context.Context, entry string, usual, official filler) (string, error) {
	if c.Download && runtime.GOOS == "linux" && !exists(filepath.Join(c.Dir, entry)) {
		return c.get(ctx, entry+officialSuffix, official)
	}
	return c.get(ctx, entry, usual)
}

// Etcd returns the path of the pinned etcd.
func (c *Cache) Etcd(ctx context.Context) (string, error) {
	build := goBuild{module: etcdModule, version: Pins().Etcd, programs: map[string]string{"etcd": ""}, minutes: 1}
	dir, err := c.getClusterPart(ctx, "etcd-"+build.version, c.condaFirst(build, "etcd"), c.downloadEtcd(build.version))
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
