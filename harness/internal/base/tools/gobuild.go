package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	goversion "go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

const (
	kubernetesModule = "k8s.io/kubernetes"
	etcdModule       = "go.etcd.io/etcd/server/v3"
)

// Build is a recipe for programs of one published Go module.
type Build struct {
	Module, Version string
	// Programs maps each program's name to its package, relative to the module.
	Programs map[string]string
	// Stamps are the -X settings that make the program tell its true version.
	Stamps []string
	// Upgrades maps a dependency to a newer version than upstream's, where upstream's does not work under today's Go.
	Upgrades map[string]string
	// Minutes is about how long a first build takes on two cores.
	Minutes int
}

func goCommand(ctx context.Context, dir, toolchain string, args ...string) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("building it needs Go on PATH (https://go.dev/dl)")
	}
	env := append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-mod=mod", "GOWORK=off", "GOOS=", "GOARCH=", "GOTMPDIR="+dir)
	// The compiler then collects garbage only in the few largest packages, which saves a sixth of its time.
	env = append([]string{"GOGC=off", "GOMEMLIMIT=1GiB"}, env...)
	if toolchain != "" {
		env = append(env, "GOTOOLCHAIN="+toolchain)
	}
	return proc.Output(ctx, proc.Spec{Path: "go", Args: args, Dir: dir, Env: env, Yields: true})
}

// moduleInfo is the go command's description of a module in its cache.
type moduleInfo struct{ Dir, GoMod string }

func askGo(ctx context.Context, dir, toolchain string, args ...string) (moduleInfo, error) {
	var info moduleInfo
	out, err := goCommand(ctx, dir, toolchain, args...)
	if err != nil {
		return info, err
	}
	return info, json.Unmarshal([]byte(out), &info)
}

// readModule returns a published module's go.mod, and the toolchain that it needs.
func readModule(ctx context.Context, scratch, moduleAtVersion string) (*modfile.File, string, error) {
	info, err := askGo(ctx, scratch, "", "list", "-m", "-json", moduleAtVersion)
	if err != nil {
		return nil, "", err
	}
	text, err := os.ReadFile(info.GoMod)
	if err != nil {
		return nil, "", err
	}
	module, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		return nil, "", err
	}
	toolchain, err := toolchainFor(ctx, scratch, module)
	return module, toolchain, err
}

// readFromModule returns one file of a published module.
func readFromModule(ctx context.Context, scratch, moduleAtVersion, file string) ([]byte, error) {
	_, toolchain, err := readModule(ctx, scratch, moduleAtVersion)
	if err != nil {
		return nil, err
	}
	info, err := askGo(ctx, scratch, toolchain, "mod", "download", "-json", moduleAtVersion)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(info.Dir, file))
}

// Check reads the module's go.mod, and reports whether a first run could make a module around it. It builds nothing.
func (b Build) Check(ctx context.Context, scratch string) error {
	upstream, _, err := readModule(ctx, scratch, b.Module+"@v"+b.Version)
	if err == nil {
		_, err = b.wrapperModule(upstream)
	}
	return err
}

func (b Build) fill(ctx context.Context, out, scratch string) error {
	upstream, toolchain, err := readModule(ctx, scratch, b.Module+"@v"+b.Version)
	if err != nil {
		return err
	}
	wrapper, err := b.wrapperModule(upstream)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(scratch, "go.mod"), modfile.Format(wrapper.Syntax), 0o644); err != nil {
		return err
	}
	for name, pkg := range b.Programs {
		if err := compile(ctx, scratch, toolchain, filepath.Join(out, name), b.Module+pkg, b.Stamps); err != nil {
			return err
		}
	}
	return nil
}

// compile leaves out debug information, which saves compile time and half of each program's size.
func compile(ctx context.Context, dir, toolchain, output, pkg string, stamps []string) error {
	ldflags := strings.Join(append([]string{"-ldflags=-s -w"}, stamps...), " -X ")
	_, err := goCommand(ctx, dir, toolchain, "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", ldflags, "-o", output, pkg)
	return err
}

// wrapperModule makes a module that depends on upstream with upstream's own versions and replacements.
// Go obeys replace lines only in the main module, which is why `go install` cannot build these programs.
func (b Build) wrapperModule(upstream *modfile.File) (*modfile.File, error) {
	wrapper := new(modfile.File)
	problems := []error{wrapper.AddModuleStmt("build")}
	if upstream.Go != nil {
		problems = append(problems, wrapper.AddGoStmt(upstream.Go.Version))
	}
	wrapper.AddNewRequire(b.Module, "v"+b.Version, false)
	for _, r := range upstream.Require {
		wrapper.AddNewRequire(r.Mod.Path, r.Mod.Version, false)
	}
	for path, version := range b.Upgrades {
		problems = append(problems, wrapper.AddRequire(path, version))
	}
	for _, r := range upstream.Replace {
		target := r.New
		required := slices.IndexFunc(upstream.Require, func(q *modfile.Require) bool { return q.Mod.Path == r.Old.Path })
		switch {
		case target.Version != "":
		case b.Module == kubernetesModule:
			// Each staging folder of Kubernetes 1.X.Y is published as v0.X.Y.
			target.Path, target.Version = r.Old.Path, "v0"+strings.TrimPrefix(b.Version, "1")
		case required < 0 || isRelease(upstream.Require[required].Mod.Version):
			// The folder is published too, at the release that is required. Or it is only there to forbid an import, as in etcd.
			continue
		default:
			return nil, fmt.Errorf("its go.mod replaces %s with the folder %s, which the published module lacks", r.Old.Path, r.New.Path)
		}
		problems = append(problems, wrapper.AddReplace(r.Old.Path, r.Old.Version, target.Path, target.Version))
	}
	return wrapper, errors.Join(problems...)
}

// toolchainFor names a Go for the go command to fetch, if the installed one is too old for the module.
func toolchainFor(ctx context.Context, dir string, module *modfile.File) (string, error) {
	installed, err := goCommand(ctx, dir, "local", "env", "GOVERSION")
	if err != nil || module.Go == nil {
		return "", err
	}
	needed, pinned := "go"+module.Go.Version, "go"+Pins().NewerGo
	switch {
	case goversion.Compare(strings.TrimSpace(installed), needed) >= 0:
		return "", nil
	case goversion.Compare(pinned, needed) >= 0:
		return pinned, nil
	default:
		return needed, nil
	}
}
