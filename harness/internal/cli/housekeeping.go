package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/kind"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func (a *app) fetchCommand() *cobra.Command {
	options := trial.Options{Cluster: results.EmbeddedCluster}
	var node bool
	command := &cobra.Command{
		Use:     "fetch",
		Short:   "Get the engines and the embedded cluster's programs ahead of a run",
		Long:    "Get the programs that a run would get on first use, for instance before going offline.",
		Example: "  hookdiff fetch --engine all",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, version := command.Context(), options.KubernetesVersion()
			cache, err := tools.NewCache(options.Download, a.progress.Note)
			if err := errors.Join(err, validate(command, options)); err != nil {
				return err
			}
			provider, err := trial.EmbeddedProvider(ctx, cache, version)
			if err != nil {
				return err
			}
			if node {
				programs, err := cache.NodePrograms(ctx, version)
				if err == nil {
					a.printer.Println(strings.Join([]string{version, provider.ControlPlaneDir, programs, provider.Etcd}, "\n"))
				}
				return err
			}
			got, err := engines.Get(ctx, cache, options.Engines)
			for _, e := range got {
				a.printer.Println(e.Column().String() + " is in " + cache.Dir)
			}
			// The list has been validated.
			choices, _ := engines.Parse(options.Engines)
			for _, choice := range choices {
				if err == nil {
					_, err = engines.Schema(ctx, cache, choice)
				}
			}
			return err
		},
	}
	engineFlag(command, &options, slices.Concat(engines.Default(), engines.ForCheck()))
	programFlags(command, &options)
	command.Flags().BoolVar(&node, "node", false, "get what the offline node image needs instead of the engines, and print where it is")
	return command
}

func (a *app) cleanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "clean",
		Short: "Remove what killed or retained runs left",
		Long: `Remove the processes, kind clusters and temporary folders of runs that were killed or retained.
Running runs, other users' runs, reports and the cached programs stay.`,
		Example: "  hookdiff clean",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			removed, err := workspace.Clean(command.Context(), kind.Delete)
			for _, thing := range removed {
				a.printer.Println("removed " + thing)
			}
			if len(removed) == 0 && err == nil {
				a.printer.Println("nothing to remove")
			}
			return err
		},
	}
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print hookdiff's version and the pinned ones",
		Example: "  hookdiff version",
		Args:    cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			pins := tools.Pins()
			a.printer.Println(fmt.Sprintf("hookdiff %s (%s, %s/%s)", trial.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
			for _, release := range engines.Pinned() {
				a.printer.Println(fmt.Sprintf("%s is %s", release.Line(), release))
			}
			a.printer.Println("Kubernetes " + pins.Kubernetes + ", etcd " + pins.Etcd)
		},
	}
}

func workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    charts.WorkerCommand,
		Hidden: true,
		Run:    func(*cobra.Command, []string) { charts.Serve(os.Stdin, os.Stdout) },
	}
}

func buildWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    kustomize.WorkerCommand,
		Hidden: true,
		Run:    func(*cobra.Command, []string) { kustomize.Serve(os.Stdin, os.Stdout) },
	}
}
