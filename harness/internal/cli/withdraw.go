package cli

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
)

// withdrawEarlierRun removes the reports that a verdict's command is about to replace, before anything can go wrong:
// after a mistyped flag, bad input or a kill, an earlier PASS would be read as this run's.
func (a *app) withdrawEarlierRun(root *cobra.Command, args []string) error {
	command, rest, err := root.Find(args)
	if err != nil || !slices.Contains([]string{"check", "fix", "lint", "run", "compare"}, command.Name()) {
		// Cobra reports an unknown command.
		return nil
	}
	flags := pflag.NewFlagSet(command.Name(), pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	out, sarif := flags.String("out", "", ""), flags.String("sarif", "", "")
	if errors.Is(flags.Parse(rest), pflag.ErrHelp) {
		return nil
	}
	if info, err := os.Stat(*out); err == nil && info.IsDir() && command.Flag("out") != nil {
		if err := a.locks.Take(*out); err != nil {
			return err
		}
		if err := outdir.Clear(*out); err != nil {
			return err
		}
	}
	if command.Flag("sarif") == nil {
		return nil
	}
	return outdir.File{Path: *sarif, Kind: outdir.SARIF}.Remove()
}
