package tools

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

var versionInText = regexp.MustCompile(`v(\d+\.\d+(\.\d+)?(-[0-9A-Za-z.-]+)?)`)

// BuiltRelease returns the release of the module that a program was built from, or "" if it was built from a checkout.
// module gives the module's path for a version.
func BuiltRelease(program string, module func(version string) string) string {
	info, err := buildinfo.ReadFile(program)
	if err != nil || !isRelease(info.Main.Version) {
		return ""
	}
	if version := strings.TrimPrefix(info.Main.Version, "v"); info.Main.Path == module(version) {
		return version
	}
	return ""
}

// AskVersion runs a program that prints its version, with nothing of the user's settings.
func AskVersion(ctx context.Context, spec proc.Spec) (string, error) {
	spec.Env = append(spec.Env, "HOME=/nonexistent", "PATH="+os.Getenv("PATH"))
	out, err := proc.Output(ctx, spec)
	match := versionInText.FindStringSubmatch(out)
	if err != nil || match == nil {
		return "", errorOrOutput(err, out)
	}
	return strings.TrimPrefix(semver.Canonical("v"+match[1]), "v"), nil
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

// Releases lists a module's releases, oldest first, as the Go module proxy knows them.
func Releases(ctx context.Context, module string) ([]string, error) {
	out, err := goCommand(ctx, os.TempDir(), "", "list", "-m", "-versions", module)
	if err != nil {
		return nil, fmt.Errorf("listing the releases of %s: %w", module, err)
	}
	versions := slices.DeleteFunc(strings.Fields(out), func(v string) bool { return !isRelease(v) })
	if len(versions) == 0 {
		return nil, fmt.Errorf("the Go module proxy lists no release of %s", module)
	}
	semver.Sort(versions)
	for i := range versions {
		versions[i] = strings.TrimPrefix(versions[i], "v")
	}
	return versions, nil
}
