package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/explore"
)

type exploreFlags struct {
	explore.Request
	known []string
}

// The values of --known that name no folder.
const (
	knownCatalogue = "catalogue"
	knownNone      = "none"
)

func (a *app) exploreCommand() *cobra.Command {
	var f exploreFlags
	command := &cobra.Command{
		Use:   "explore",
		Short: "Find divergences with generated charts, and shrink each to a scenario",
		Long: `Generate small charts and step sequences, run them through the engines, and shrink each divergence that is not known yet.
Each find is a scenario in the folder found/ of --out, which run and evidence take as it is.
Ctrl-C keeps what has been found, and a later run with the same --out goes on from it.
It exits 1 if it has found anything, and else 0.`,
		Example: `  hookdiff explore --budget 10m --out explored
  hookdiff explore --engine helm@3,helm=./my-build --budget 5m`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.explore(command, f) },
	}
	engineFlag(command, &f.Options, engines.Default())
	a.clusterFlags(command, &f.Options, results.EmbeddedCluster)
	faultsFlag(command, &f.Options)
	flags := command.Flags()
	flags.Var(seedValue{&f.Seed}, "seed", "what the charts are drawn from (default: that of the exploration in --out, or a new one)")
	flags.DurationVar(&f.Budget, "budget", 10*time.Minute, "how long to explore, once the cluster is up")
	flags.StringArrayVar(&f.known, "known", []string{knownCatalogue}, "leave out what the scenarios in this `folder` show; or catalogue, or none. It can be repeated")
	flags.Var(shardValue{&f.Shard}, "shard", "run part `I/N` of the seed's charts")
	return command
}

func (a *app) explore(command *cobra.Command, f exploreFlags) error {
	if err := validate(command, f.Options); err != nil {
		return err
	}
	if f.Budget < time.Second {
		return fault.Inputf("--budget must be at least 1s")
	}
	if err := f.loadScenarios(command.Context()); err != nil {
		return err
	}
	f.Status = a.progress.Status
	r, out, err := explore.Run(command.Context(), f.Request)
	a.progress.Status("")
	if err == nil {
		a.publish(r, out, false)
	}
	return err
}

func (f *exploreFlags) loadScenarios(ctx context.Context) (err error) {
	catalogue := catalogue.Open(f.Options.LibraryAlone())
	if f.Catalogue, err = catalogue.Select(ctx, nil, nil); err != nil {
		return err
	}
	for _, name := range f.known {
		switch name {
		case knownNone:
		case knownCatalogue:
			f.Known = append(f.Known, f.Catalogue...)
		default:
			own, err := catalogue.InFolder(ctx, name)
			if err != nil {
				return fault.Inputf("--known: %w", err)
			}
			f.Known = append(f.Known, own...)
		}
	}
	return nil
}
