package cli

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/compare"
)

type compareFlags struct {
	compare.Request
	timelines bool
	gitBisect bool
}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	command := &cobra.Command{
		Use:   "compare BASE HEAD [SCENARIO...]",
		Short: "Say what broke, what was fixed and what changed between two builds",
		Long: `Run the catalogue, or the named scenarios, under two builds, and hold them against each other. Each is written as for --engine.
A difference is repeated until it can be told from a race. It exits 0 if they behave alike, 1 if not, and 3 if it cannot tell.`,
		Example: `  hookdiff compare helm@4 helm=./bin/helm
  git bisect run sh -c 'make || exit 125; hookdiff compare helm@4 helm=./bin/helm --git-bisect'`,
		Args:              cobra.MinimumNArgs(2),
		ValidArgsFunction: completeScenarios,
		RunE: func(command *cobra.Command, args []string) error {
			err := a.compare(command, args, f)
			if f.gitBisect {
				return a.forGitBisect(err)
			}
			return err
		},
	}
	retainFlag(command, &f.Options)
	faultsFlag(command, &f.Options)
	a.clusterFlags(command, &f.Options, results.AutoCluster)
	selectionFlags(command, &f.Tags, &f.Shard, &f.Options)
	flags := command.Flags()
	flags.IntVar(&f.Repeat, "repeat", 1, "runs of each cell before any is taken to be alike")
	flags.BoolVar(&f.timelines, "timelines", false, "print every step of both builds")
	flags.DurationVar(&f.Budget, "budget", 0, "also explore generated charts for this long, with any --faults")
	flags.Var(seedValue{&f.Seed}, "seed", "what those charts are drawn from (default: a new one)")
	flags.BoolVar(&f.gitBisect, "git-bisect", false, "exit 125 if it cannot tell, so that git skips the commit, and 128 for bad input, so that git stops")
	return command
}

func (a *app) compare(command *cobra.Command, args []string, f compareFlags) error {
	f.Engines, f.Names, f.Status = args[:2], args[2:], a.progress.Status
	if err := validate(command, f.Options); err != nil {
		return err
	}
	switch builds, _ := engines.Parse(f.Engines); {
	case len(builds) != 2 || slices.Contains(f.Engines, "all"):
		return fault.Inputf("BASE and HEAD are two different builds, such as helm@4 and helm=./bin/helm")
	case f.Budget != 0 && f.Budget < time.Second:
		return fault.Inputf("--budget must be at least 1s")
	case f.Budget == 0 && len(f.Faults.Kinds) > 0:
		return fault.Inputf("--faults goes into generated charts, so it needs --budget. The scenarios of the group `failure` bring their own")
	}
	compared, err := f.Run(command.Context())
	if err == nil {
		a.publish(compared, f.Out, f.timelines)
	}
	return err
}

// The exit codes with which `git bisect run` skips a commit, and gives up.
const (
	gitSkips = 125
	gitStops = 128
)

// forGitBisect keeps git from taking a run that proved nothing for a bad commit.
func (a *app) forGitBisect(err error) error {
	if err != nil {
		a.progress.Note(err.Error())
		a.exitCode = fault.ExitCode(err)
	}
	switch a.exitCode {
	case fault.ExitBadInput:
		a.exitCode = gitStops
	case fault.ExitInconclusive:
		a.exitCode = gitSkips
	}
	return nil
}
