package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/fix"
)

func (a *app) fixCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "fix CHART | FILE",
		Short: "Try fixes for a chart's findings, and write those that real runs prove",
		Long: `Check a chart, then try fixes on the same clusters. A fix is kept if it removes its finding and adds none as grave under any
column, both on a fresh install and as an upgrade from the unfixed chart. The chart itself is never written to.
A change that drops an object, runs a one-time Job again or opens a gate is shown as advice, with its cost.
FILE holds an Application or a HelmRelease, as for check.
The run's folder gets fix/chart.patch, fix/values.yaml and fix/application.yaml: each that is proven.
It exits 0 if no error is left once the fixes are applied, 1 if one is, and 3 if a run was inconclusive.`,
		Example: "  hookdiff fix ./my-chart -f prod.yaml --out fixes\n  git -C my-chart apply ../fixes/fix/chart.patch",
		RunE:    func(command *cobra.Command, args []string) error { return a.fix(command, args, &f) },
	}
	f.register(command, a)
	return command
}

func (a *app) fix(command *cobra.Command, args []string, f *checkFlags) error {
	repository, err := f.prepare(command, a, args)
	if err != nil {
		return err
	}
	subject, err := repository.OnlySubject(command.Context(), "fix")
	if err := errors.Join(err, repository.Close()); err != nil {
		return err
	}
	options := repository.RunOptions()
	if err := outdir.ClearFixes(options.Out, slices.Concat(args, f.Values.ValueFiles, subject.Request.SetupFiles)); err != nil {
		return err
	}
	unfixed, outcome, err := fix.Run(command.Context(), options, subject)
	if err != nil {
		return err
	}
	a.exitCode = outcome.Print(a.printer, unfixed, options.Out, f.verbose)
	return f.writeSARIF(unfixed)
}
