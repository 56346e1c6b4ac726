package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// newPlatformTeam has testdata/repository as its checkout, with one commit.
func newPlatformTeam(u *user) *user {
	must.Do(os.CopyFS(u.dir, os.DirFS(inCheckout("harness/internal/cli/testdata/repository"))))
	u.git("init", "--quiet")
	u.git("remote", "add", "origin", "git@git.example.com:team/platform.git")
	u.git("add", ".")
	u.git("commit", "--quiet", "--message", "first")
	return u
}

// created lists, for each cell of a release, what its install created.
func created(r *results.Run, release string) (lines []string) {
	for _, cell := range r.Cells {
		for _, e := range cell.Steps[0].Events {
			if cell.Scenario == release && e.Action == trace.Created && e.ByEngine() {
				lines = append(lines, fmt.Sprintf("%s %s/%s", cell.Column.Tool, e.Namespace, e.Name))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestARepositoryIsCheckedAsItIsDeployed(t *testing.T) {
	t.Parallel()
	u := newPlatformTeam(newClusterUser(t, "flux@1"))
	out := u.run(fault.ExitUnexpected, "check", "--out", "hookdiff-out")
	expectText(t, out, "8 releases (4 passed, 1 failed, 1 with bad input, 1 not checked, 1 with no chart)")
	r, findings := u.results("hookdiff-out"), u.findings("hookdiff-out")

	// The chart puts its values into a name, so each engine shows what it rendered with.
	for release, want := range map[string][]string{
		"layers":     {"argocd web/shop-file-object-7", "helm web/shop-file-object-7"},
		"flux":       {"flux ops/flux-map-inline-1", "helm ops/flux-map-inline-1"},
		"prod-large": {"argocd prod/prod-large-file-large-1", "helm prod/prod-large-file-large-1"},
	} {
		if diff := cmp.Diff(want, created(r, release)); diff != "" {
			t.Errorf("%s:\n%s", release, diff)
		}
	}
	if got := aboveInfo(findings); !slices.Equal(got, []string{"too-large-to-apply error ConfigMap/bundle"}) || findings[0].Release == "bundle-ssa" {
		t.Errorf("only the Application without server-side apply must fail: %q", got)
	}
	expectText(t, u.read("hookdiff-out/summary.md"), "| `bundle` | FAIL |", "| `misspelt` | BAD INPUT |", "| `kustomized` | NO CHART |")

	alone := u.run(fault.ExitUnexpected, "check", "--only", "bundle", "--out", "hookdiff-out")
	if got := u.results("hookdiff-out"); !slices.Equal(created(got, "bundle"), created(r, "bundle")) || !slices.Equal(aboveInfo(u.findings("hookdiff-out")), aboveInfo(findings)) {
		t.Errorf("alone it has another result:\n%s", alone)
	}
	expectText(t, u.read("hookdiff-out/results.sarif"), `"uri": "charts/bundle/templates/bundle.yaml"`)
}

func TestChangedSinceUpgradesOnlyWhatAChangeTouches(t *testing.T) {
	t.Parallel()
	u := newPlatformTeam(newClusterUser(t))
	args := []string{"check", "apps/layers.yaml", "apps/bundle.yaml", "--config", "none", "--changed-since", "HEAD", "--probes", "none", "--out", "hookdiff-out"}
	expectText(t, u.run(fault.ExitOK, args...), "0 releases changed since HEAD and 3 did not")

	u.write("environments/prod/values.yaml", "first: changed\nsecond: file\n")
	expectText(t, u.run(fault.ExitOK, append(args, "--steps", "install,upgrade")...), "1 release changed since HEAD and 2 did not")
	for _, cell := range u.results("hookdiff-out").Cells {
		var story []string
		for _, e := range cell.Steps[1].Events {
			if e.Action == trace.Created || e.Action == trace.Deleted {
				story = append(story, fmt.Sprint(e.Name, " ", e.Action))
			}
		}
		slices.Sort(story)
		if got := strings.Join(story, ", "); got != "shop-changed-object-7 created, shop-file-object-7 deleted" {
			t.Errorf("the upgrade under %s: %s", cell.Column, got)
		}
	}
}

func TestChangedSincePassesTheChangeThatMendsAnInstallAndFailsTheOneThatBreaksIt(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	const refused = "{apiVersion: v1, kind: Secret, metadata: {name: s, labels: {a: 'no label!'}, annotations: {helm.sh/hook: pre-install}}}"
	u.writeChart("charts/mended", refused)
	u.write("charts/broken/Chart.yaml", "apiVersion: v2\nname: broken\nversion: 0.1.0\n")
	u.write("charts/broken/templates/app.yaml", configMap)
	u.git("init", "--quiet")
	u.git("add", ".")
	u.git("commit", "--quiet", "--message", "first")
	u.writeChart("charts/mended", configMap)
	u.write("charts/broken/templates/hook.yaml", refused)
	out := u.run(fault.ExitUnexpected, "check", "charts", "--changed-since", "HEAD", "--engine", "helm@3", "--out", "hookdiff-out")
	expectText(t, out, "(1 passed, 1 failed)", "the release as it was then does not install")
	if findings := u.findings("hookdiff-out"); len(findings) != 1 || findings[0].Release != "broken" {
		t.Errorf("got %+v", findings)
	}
}

func TestBadSettingsAndMisplacedFlagsAreRefused(t *testing.T) {
	u := newPlatformTeam(newUser(t))
	expectText(t, u.run(fault.ExitBadInput, "check", "charts/shop", "-f", "apps/layers.yaml"), "run: hookdiff check apps/layers.yaml")
	expectText(t, u.run(fault.ExitBadInput, "check", "apps/layers.yaml", "--set", "a=b"), "each of these releases has its own values")
	expectText(t, u.run(fault.ExitBadInput, "check", "apps/layers.yaml", "--changed-since", "nowhere"), `no revision "nowhere"`)
	must.Do(os.WriteFile(filepath.Join(filepath.Dir(u.dir), "outside.yaml"), nil, 0o644))
	for settings, want := range map[string]string{
		"engines: [helm=./evil]":     "hookdiff.yaml:2: a file may name only releases of the engines",
		"setup: [../outside.yaml]":   "hookdiff.yaml:2: ../outside.yaml is outside the repository",
		"releases: [{probes: none}]": "hookdiff.yaml:2: `name` is missing",
	} {
		u.write("hookdiff.yaml", "formatVersion: 1\n"+settings+"\n")
		expectText(t, u.run(fault.ExitBadInput, "check"), want)
	}
}
