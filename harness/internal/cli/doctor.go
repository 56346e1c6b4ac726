package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/kind"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
)

// need is one thing that doctor looks for.
type need struct {
	name string
	// lacking is nil if it is there.
	lacking  error
	required bool
	remedy   string
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Say what is missing, and how to get it",
		Long:    "Look for what a run needs. It fetches nothing, and exits 3 if a run with the default engines could not start.",
		Example: "  hookdiff doctor",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cache, err := tools.NewCache(false, nil)
			if err != nil {
				return err
			}
			for _, n := range needs(command.Context(), cache) {
				switch {
				case n.lacking == nil:
					a.printer.Println("ok        " + n.name)
				case n.required:
					a.printer.Println(fmt.Sprintf("MISSING   %s: %s. %s", n.name, n.lacking, n.remedy))
					a.exitCode = fault.ExitInconclusive
				default:
					a.printer.Println(fmt.Sprintf("optional  %s: %s. %s", n.name, n.lacking, n.remedy))
				}
			}
			return nil
		},
	}
}

func onPath(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return errors.New("not on PATH")
	}
	return nil
}

func needs(ctx context.Context, cache *tools.Cache) []need {
	pins, mustBuild := tools.Pins(), false
	var programs []need
	cached := func(entry string, isDefault bool, remedy string) {
		program := need{name: entry, remedy: remedy}
		if !cache.Has(entry) {
			program.lacking = errors.New("not cached yet")
			mustBuild = mustBuild || isDefault
		}
		if !slices.ContainsFunc(programs, func(listed need) bool { return listed.name == entry }) {
			programs = append(programs, program)
		}
	}
	const firstUse = "The first run gets it, or `hookdiff fetch` now."
	cached("kubernetes-"+pins.Kubernetes, true, firstUse)
	cached("etcd-"+pins.Etcd, true, firstUse)
	for _, release := range engines.Pinned() {
		line := release.Line().String()
		for _, entry := range engines.Named(release.Tool).Entries(release.Version) {
			cached(entry, slices.Contains(slices.Concat(engines.Default(), engines.ForCheck()), line), "The first run that needs it gets it, or `hookdiff fetch --engine "+line+"` now.")
		}
	}
	_, noLoopback := new(workspace.Workspace).FreePort()
	_, noEngine := kind.FindEngine(ctx)
	return append([]need{
		{"git", onPath("git"), true, "Argo CD reads charts with it: https://git-scm.com/downloads"},
		{"go", onPath("go"), mustBuild, "It builds the programs that are not cached: https://go.dev/dl"},
		{"cache folder " + cache.Dir, safefile.Writable(cache.Dir), mustBuild, "Set HOOKDIFF_CACHE to a folder that you may write to."},
		{"temporary folder " + os.TempDir(), safefile.Writable(os.TempDir()), true, "Set TMPDIR to a folder that you may write to."},
		{"loopback", noLoopback, true, "Bring it up: ip link set lo up"},
		{"container engine", noEngine, false, "Install Docker or podman for --cluster kind; the embedded cluster needs neither."},
		{"micromamba", onPath("micromamba"), false, "With it Kubernetes takes seconds to get, not minutes: https://mamba.readthedocs.io"},
	}, programs...)
}
