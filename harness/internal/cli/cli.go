// Package cli is the command line: flags in, exit code out.
package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// app is what the commands share. Results go to standard output, and progress to standard error.
type app struct {
	printer  *terminal.Printer
	progress *terminal.Progress
	library  *charts.Library
	exitCode int
	locks    outdir.Locks
	// accepted is true once cobra has found nothing wrong with the command line.
	accepted bool
}

// Main runs the command and returns its exit code.
func Main(args []string) int {
	a := &app{printer: terminal.New(os.Stdout), progress: terminal.NewProgress(os.Stderr), library: charts.NewLibrary()}
	defer a.locks.Release()
	root := a.root()
	if err := a.withdrawEarlierRun(root, args); err != nil {
		a.progress.Note("hookdiff: " + err.Error())
		return fault.ExitCode(err)
	}
	root.SetArgs(args)
	command, err := root.ExecuteContextC(trial.Begin(a.progress.Note))
	if err == nil {
		return a.exitCode
	}
	a.progress.Note("hookdiff: " + strings.ReplaceAll(redact.URLs(strings.TrimSpace(err.Error())), "\n", "\n  | "))
	if !a.accepted {
		a.progress.Note("See `" + command.CommandPath() + " --help`.")
		return fault.ExitBadInput
	}
	return fault.ExitCode(err)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "hookdiff",
		Short: "Run Helm charts through real Helm and real Argo CD, and see where they part",
		Long: `hookdiff installs charts with real Helm and real Argo CD, records what the API server saw,
and says where the two part and why.

Exit codes: 0 as expected, or nothing harmful found; 1 an expectation failed, or something
harmful found; 2 bad input; 3 inconclusive.`,
		Example:       "  hookdiff check ./my-chart\n  hookdiff run hook-succeeded-scope",
		Version:       trial.Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := command.ValidateRequiredFlags()
			a.accepted = err == nil
			return err
		},
	}
	root.AddCommand(a.runCommand(), a.checkCommand(), a.fixCommand(), a.lintCommand(), a.exploreCommand(), a.reportCommand(), a.evidenceCommand())
	root.AddCommand(a.compareCommand(), a.bisectCommand())
	root.AddCommand(a.doctorCommand(), a.listCommand(), a.fetchCommand(), a.cleanCommand(), a.versionCommand())
	root.AddCommand(workerCommand(), buildWorkerCommand())
	return root
}
