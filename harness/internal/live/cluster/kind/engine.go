package kind

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

const (
	docker = "docker"
	podman = "podman"
)

// FindEngine returns a container engine on which kind can make a node that hookdiff can use, or says in one line why there is none.
func FindEngine(ctx context.Context) (string, error) {
	candidates := []string{docker, podman}
	if chosen := os.Getenv("KIND_EXPERIMENTAL_PROVIDER"); slices.Contains(candidates, chosen) {
		candidates = []string{chosen}
	}
	checks := map[string]func(context.Context) error{docker: checkDocker, podman: checkPodman}
	var reasons []string
	for _, engine := range candidates {
		problem := errNotInstalled
		if _, err := exec.LookPath(engine); err == nil {
			problem = checks[engine](ctx)
		}
		if problem == nil {
			return engine, nil
		}
		reasons = append(reasons, engine+" "+problem.Error())
	}
	return "", errors.New(strings.Join(reasons, " and "))
}

// Each of these goes on from an engine's name.
var (
	errNotInstalled = errors.New("is not installed")
	errSilent       = errors.New("does not answer")
	// kind would drive it with Docker's flags and read it by Docker's formats.
	errShim = errors.New("is podman under another name")
	// The recorder reads the audit log through a folder that the node mounts.
	errRemote = errors.New("runs on another machine, which has neither our files nor our loopback")
	// These are the conditions of kind's own validateProvider.
	errNoDelegation = errors.New("is rootless without cgroup v2 and its cpu, memory and pids controllers (https://kind.sigs.k8s.io/docs/user/rootless/)")
)

const answerLimit = 20 * time.Second

func checkDocker(ctx context.Context) error {
	version, _ := engineCommand(ctx, answerLimit, docker, "--version")
	if strings.Contains(strings.ToLower(version), podman) {
		return errShim
	}
	// The client answers this by itself, so a remote daemon is never dialled.
	host, _ := engineCommand(ctx, answerLimit, docker, "context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
	if isRemote(cmp.Or(strings.TrimSpace(host), os.Getenv("DOCKER_HOST"))) {
		return errRemote
	}
	var info struct {
		ServerVersion, CgroupDriver, CgroupVersion string
		MemoryLimit, PidsLimit, CPUShares          bool
		SecurityOptions                            []string
	}
	// With a format, some clients exit 0 although no daemon answered.
	if readInfo(ctx, docker, "{{json .}}", &info) != nil || info.ServerVersion == "" {
		return errSilent
	}
	rootless := slices.ContainsFunc(info.SecurityOptions, func(option string) bool { return strings.Contains(option, "name=rootless") })
	delegated := info.CgroupVersion == "2" && info.CgroupDriver != "none" && info.MemoryLimit && info.PidsLimit && info.CPUShares
	if rootless && !delegated {
		return errNoDelegation
	}
	return nil
}

func checkPodman(ctx context.Context) error {
	if isRemote(os.Getenv("CONTAINER_HOST")) {
		return errRemote
	}
	var info struct {
		Host struct {
			CgroupVersion     string
			CgroupControllers []string
			Security          struct{ Rootless bool }
		}
	}
	if readInfo(ctx, podman, "json", &info) != nil {
		return errSilent
	}
	controllers := sets.New(info.Host.CgroupControllers...)
	delegated := info.Host.CgroupVersion == "v2" && controllers.HasAll("cpu", "memory", "pids")
	if info.Host.Security.Rootless && !delegated {
		return errNoDelegation
	}
	return nil
}

// isRemote reads a daemon's address. One on loopback may be a virtual machine that shares our files, as on macOS.
func isRemote(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"tcp", "ssh", "http", "https"}, parsed.Scheme) {
		return false
	}
	host := parsed.Hostname()
	return host != "" && host != "localhost" && !net.ParseIP(host).IsLoopback()
}

func readInfo[T any](ctx context.Context, engine, format string, info *T) error {
	text, err := engineCommand(ctx, answerLimit, engine, "info", "--format", format)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), info)
}

func engineCommand(ctx context.Context, limit time.Duration, engine string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return proc.Output(ctx, proc.Spec{Path: engine, Args: args})
}
