package tools

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/proc"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

var versionInText = regexp.MustCompile(`v(\d+\.\d+(\.\d+)?(-[0-9A-Za-z.-]+)?)`)

// ReadVersion asks a helm or argocd binary what it is.
func ReadVersion(ctx context.Context, name, program string) (string, error) {
	info, infoErr := buildinfo.ReadFile(program)
	if infoErr == nil && info.Main.Path == engineModule(name, strings.TrimPrefix(info.Main.Version, "v")) && isRelease(info.Main.Version) {
		return strings.TrimPrefix(info.Main.Version, "v"), nil
	}
	args := []string{"version", "--short"}
	if name == trace.ArgoCD {
		args = append(args, "--client", "--config", os.DevNull)
	}
	out, err := proc.Output(ctx, proc.Spec{Path: program, Args: args, Env: []string{"HOME=/nonexistent", "PATH=" + os.Getenv("PATH"), "ARGOCD_BINARY_NAME=argocd"}})
	match := versionInText.FindStringSubmatch(out)
	if err != nil || match == nil {
		return "", fmt.Errorf("%s does not tell its version as %s does (%w)", program, name, errorOrOutput(err, out))
	}
	version := strings.TrimPrefix(semver.Canonical("v"+match[1]), "v")
	// Without its release flags Argo CD calls itself 99.99.99. The module path still gives the line.
	if version == "99.99.99" && infoErr == nil {
		version = strings.TrimPrefix(path.Base(info.Main.Path), "v") + ".99.99"
	}
	return version, nil
}

func errorOrOutput(err error, output string) error {
	if err != nil {
		return err
	}
	return fmt.Errorf("it printed %q", proc.LastLines(output, 1))
}

func isRelease(version string) bool {
	return semver.Canonical(version) == version && version != "" && semver.Prerelease(version) == ""
}

// Releases lists an engine's releases of the given major version, oldest first, as the Go module proxy knows them.
func Releases(ctx context.Context, name, majorVersion string) ([]string, error) {
	out, err := goCommand(ctx, os.TempDir(), "", "list", "-m", "-versions", engineModule(name, majorVersion))
	if err != nil {
		return nil, fmt.Errorf("listing the releases of %s: %w", name, err)
	}
	versions := slices.DeleteFunc(strings.Fields(out), func(v string) bool { return !isRelease(v) })
	if len(versions) == 0 {
		return nil, fmt.Errorf("the Go module proxy lists no release of %s %s", name, majorVersion)
	}
	semver.Sort(versions)
	for i := range versions {
		versions[i] = strings.TrimPrefix(versions[i], "v")
	}
	return versions, nil
}
