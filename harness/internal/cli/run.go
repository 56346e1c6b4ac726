package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
)

type runFlags struct {
	run.Options
	tags              []string
	shard             string
	seed              uint64
	update, timelines bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [SCENARIO...]",
		Short: "Run scenarios against their expectations",
		Long:  "Run the catalogue, or scenarios by name, pattern or folder, and compare what the engines do with what is written and recorded.",
		Example: `  hookdiff run hook-succeeded-scope
  hookdiff run --tag founding --engine all
  hookdiff run ./my-scenario --update --cluster kind`,
		ValidArgsFunction: completeScenarios,
		RunE:              func(command *cobra.Command, args []string) error { return a.run(command, args, f) },
	}
	engineFlag(command, &f.Options, engines.Default())
	retainFlag(command, &f.Options)
	a.clusterFlags(command, &f.Options, cluster.Auto)
	flags := command.Flags()
	flags.StringSliceVar(&f.tags, "tag", nil, "only scenarios with one of these tags, groups or kinds")
	flags.IntVar(&f.Repeat, "repeat", 1, "runs of each cell (5 with --update)")
	flags.StringVar(&f.shard, "shard", "", "run part `I/N` of the scenarios; hookdiff report merges the parts")
	flags.Uint64Var(&f.seed, "shuffle", 0, "start the cells in an order drawn from this `seed`, to show that none depends on its company")
	flags.BoolVar(&f.update, "update", false, "rewrite each scenario's expected.yaml from at least five repeats")
	flags.BoolVar(&f.timelines, "timelines", false, "print every step of every engine")
	return command
}

func (a *app) run(command *cobra.Command, args []string, f runFlags) error {
	if f.update && !command.Flags().Changed("repeat") {
		f.Repeat = expected.MinRepeats
	} else if f.update && f.Repeat < expected.MinRepeats {
		return fault.Inputf("--update needs --repeat %d or more: fewer cannot tell a stable order from luck", expected.MinRepeats)
	}
	if command.Flags().Changed("shuffle") {
		f.Shuffle = &f.seed
	}
	shard, err := suite.ParseShard(f.shard)
	if err := errors.Join(err, validate(command, f.Options)); err != nil {
		return err
	}
	scenarios, err := scenario.OpenCatalogue(f.Renderers()).Select(command.Context(), args, f.tags)
	if err == nil && f.update {
		err = suite.CheckUpdatable(scenarios)
	}
	if err != nil {
		return err
	}
	scenarios = suite.Share(scenarios, shard)
	if f.Out, err = suite.PrepareOut(&a.locks, f.Out); err != nil {
		return err
	}
	r, err := suite.Execute(command.Context(), f.Options, scenarios)
	if err != nil {
		return err
	}
	suite.MarkShard(r, shard)
	var updated suite.Updated
	if f.update {
		if updated, err = suite.Update(r, scenarios); err != nil {
			r.AddProblem(err.Error())
		}
	}
	a.publish(r, f.Out, f.timelines)
	a.printUpdate(updated, r.Cluster.Type)
	return nil
}

func (a *app) printUpdate(updated suite.Updated, clusterType string) {
	if len(updated.Written) > 0 {
		a.printer.Println("recorded: " + strings.Join(updated.Written, ", "))
		if clusterType != cluster.Kind {
			a.printer.Println("recorded on the embedded cluster; the catalogue's own expectations come from --cluster kind")
		}
	}
	for _, dropped := range updated.Dropped {
		a.printer.Println("dropped, since the steps have changed; record it again: " + dropped)
	}
	for _, refusal := range updated.Refusals {
		a.printer.Println("not recorded: " + refusal.Error())
		a.exitCode = cmp.Or(a.exitCode, fault.ExitUnexpected)
	}
}

func (a *app) publish(r *results.Run, out string, everything bool) {
	suite.Publish(r, out, a.printer, everything)
	a.exitCode = judge.ExitCode(r)
}
