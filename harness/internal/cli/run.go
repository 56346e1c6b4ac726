package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

type runFlags struct {
	run.Request
	timelines bool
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
	faultsFlag(command, &f.Options)
	faultBudgetFlag(command, &f.Options)
	a.clusterFlags(command, &f.Options, results.AutoCluster)
	selectionFlags(command, &f.Tags, &f.Shard, &f.Options)
	flags := command.Flags()
	flags.IntVar(&f.Repeat, "repeat", 1, "runs of each cell (5 with --update)")
	flags.BoolVar(&f.Update, "update", false, "rewrite each scenario's expected.yaml from at least five repeats")
	flags.BoolVar(&f.timelines, "timelines", false, "print every step of every engine")
	return command
}

func (a *app) run(command *cobra.Command, args []string, f runFlags) error {
	if f.Update && !command.Flags().Changed("repeat") {
		f.Repeat = expected.MinRepeats
	} else if f.Update && f.Repeat < expected.MinRepeats {
		return fault.Inputf("--update needs --repeat %d or more: fewer cannot tell a stable order from luck", expected.MinRepeats)
	}
	if err := validate(command, f.Options); err != nil {
		return err
	}
	f.Names = args
	r, updated, err := f.Run(command.Context())
	if err != nil {
		return err
	}
	a.publish(r, f.Out, f.timelines)
	a.printUpdate(updated, r.Cluster.Type)
	if len(f.Faults.Kinds) == 0 || r.Problem != "" {
		return nil
	}
	disturbed, out, err := f.Disturb(command.Context(), r)
	if err != nil {
		return err
	}
	clean := a.exitCode
	a.publish(disturbed, out, f.timelines)
	if clean == fault.ExitUnexpected || a.exitCode == fault.ExitOK {
		a.exitCode = clean
	}
	return nil
}

func (a *app) printUpdate(updated run.Updated, clusterType string) {
	if len(updated.Written) > 0 {
		a.printer.Println("recorded: " + strings.Join(updated.Written, ", "))
		if clusterType != results.KindCluster {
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

func (a *app) publish(r results.Result, out string, everything bool) {
	trial.Publish(r, out, a.printer, everything)
	a.exitCode = r.ExitCode()
}
