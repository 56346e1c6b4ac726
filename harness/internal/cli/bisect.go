package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/bisect"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

type bisectFlags struct {
	trial.Options
	engine, from, to string
}

func (a *app) bisectCommand() *cobra.Command {
	var f bisectFlags
	command := &cobra.Command{
		Use:   "bisect SCENARIO --engine NAME --from VERSION --to VERSION",
		Short: "Find the release in which an engine's behaviour changed",
		Long: `Run one scenario under real builds of one engine, halving the releases between two versions.
It exits 0 with the release, or a range where releases cannot be had, and 1 if both ends behave alike.`,
		Example:           "  hookdiff bisect earlier-hook-after-failure --engine helm --from 3.17.3 --to 3.19.0",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeScenarios,
		RunE:              func(command *cobra.Command, args []string) error { return a.bisect(command, args, f) },
	}
	a.clusterFlags(command, &f.Options, results.AutoCluster)
	flags := command.Flags()
	flags.StringVar(&f.engine, "engine", "", "the tool: "+strings.Join(trace.ToolNames(), ", "))
	flags.StringVar(&f.from, "from", "", "the older `version`")
	flags.StringVar(&f.to, "to", "", "the newer `version`")
	flags.IntVar(&f.Repeat, "repeat", 3, "runs under each version, and more if they differ")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("engine"), command.MarkFlagRequired("from"), command.MarkFlagRequired("to")))
	complete(command, "engine", trace.ToolNames()...)
	return command
}

func (a *app) bisect(command *cobra.Command, args []string, f bisectFlags) error {
	if !trace.IsTool(f.engine) {
		return fault.Inputf("--engine is one of %v, not %q", trace.ToolNames(), f.engine)
	}
	f.Engines = []string{f.engine + "@" + f.from, f.engine + "@" + f.to}
	if err := validate(command, f.Options); err != nil {
		return err
	}
	ends, _ := engines.Parse(f.Engines)
	if len(ends) != 2 || semver.Compare("v"+ends[0].Version, "v"+ends[1].Version) >= 0 || !semver.IsValid("v"+ends[0].Version) {
		return fault.Inputf("--from must be an older version than --to")
	}
	if ends[0].Settings != "" || ends[1].Settings != "" {
		return fault.Inputf("--from and --to take no settings: give the scenario's steps those options")
	}
	result, err := bisect.Run(command.Context(), &f.Options, args[0], ends[0].Column, ends[1].Column)
	if err != nil {
		return err
	}
	a.printer.Println(result.Sentence(trace.ToolNamed(f.engine).Title))
	for _, d := range result.Divergences {
		a.printer.Println("  " + d.Step + ": " + d.Sentence)
	}
	if a.printer.Println("each version's reports: " + f.Out); len(result.Divergences) == 0 {
		a.exitCode = fault.ExitUnexpected
	}
	return nil
}
