package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/evidence"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func (a *app) evidenceCommand() *cobra.Command {
	var f evidence.Request
	command := &cobra.Command{
		Use:   "evidence SCENARIO | RUN_DIR [SCENARIO]",
		Short: "Make a folder for an upstream bug report",
		Long: `Record a scenario, or a finding of a saved check, again and several times, also under the project's newest
pinned line. Write an issue to paste, the chart, the traces, the logs, and a script that needs nothing of hookdiff's.
A saved run holds no values: run this where you ran check, and repeat any --set.
On kind a chart's Pods really run: for a chart that you do not trust, pass --cluster embedded.`,
		Example: `  hookdiff evidence hook-succeeded-scope --out evidence
  hookdiff evidence hookdiff-out/RUN --finding state-recreated:Secret/db --minimize`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeScenarios,
		RunE:              func(command *cobra.Command, args []string) error { return a.evidence(command, args, f) },
	}
	engineFlag(command, &f.Options, engines.Default())
	a.clusterFlags(command, &f.Options, results.AutoCluster)
	valueFlags(command, &f.Chart)
	logsFlag(command, &f.Options)
	flags := command.Flags()
	flags.IntVar(&f.Repeat, "repeat", 3, "runs under each engine")
	flags.StringVar(&f.Project, "project", "", "whose bug template to follow: "+strings.Join(trace.ToolNames(), ", ")+" (default: by the links, or by who shows the finding)")
	flags.StringVar(&f.Finding, "finding", "", "the finding of a saved check, as `RULE` or RULE:Kind/name (default: the gravest)")
	flags.BoolVar(&f.Minimize, "minimize", false, "drop the chart's objects for as long as the finding stays")
	complete(command, "project", trace.ToolNames()...)
	return command
}

func (a *app) evidence(command *cobra.Command, args []string, f evidence.Request) error {
	saved, err := f.ReadSaved(args)
	if err != nil {
		return err
	}
	if saved != nil {
		takeVersions(command, &f.Options, saved.Under())
	}
	if err := validate(command, f.Options); err != nil {
		return err
	}
	return f.Run(command.Context(), saved, args, a.printer)
}

// takeVersions takes those of a saved run, unless flags name others.
func takeVersions(command *cobra.Command, options *trial.Options, saved *results.Conditions) {
	released := slices.DeleteFunc(slices.Clone(saved.Columns), trace.Column.IsLocal)
	if !command.Flags().Changed("engine") && len(released) > 0 {
		options.Engines = trace.Names(released)
	}
	if version, _, _ := strings.Cut(saved.Cluster.Kubernetes, ","); !command.Flags().Changed("kubernetes") && version != "" {
		options.Kubernetes = version
	}
}
