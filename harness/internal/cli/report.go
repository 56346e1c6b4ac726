package cli

import (
	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/workflow/redraw"
)

func (a *app) reportCommand() *cobra.Command {
	f := redraw.Request{Locks: &a.locks}
	command := &cobra.Command{
		Use:   "report DIR...",
		Short: "Judge and draw saved runs again, merge shards, or compare two runs",
		Long:  "Make the reports again from results.json, with no cluster. Several runs are merged, and a missing shard is inconclusive.",
		Example: `  hookdiff report shard-1 shard-2 --out merged
  hookdiff report today --against yesterday`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			a.exitCode, err = f.Run(args, a.printer)
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.Out, "out", "", "`folder` for the reports (default: DIR itself, or for several a new one in ./hookdiff-out)")
	flags.StringVar(&f.Against, "against", "", "list what changed since the run in this `folder`")
	flags.IntVar(&f.ExpectRuns, "expect-runs", 0, "inconclusive with fewer runs than this, for a job that left nothing")
	flags.BoolVar(&f.Timelines, "timelines", false, "print every step of every engine, and a check's harmless findings")
	return command
}
