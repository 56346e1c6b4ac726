package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/report/sarif"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
)

func (a *app) lintCommand() *cobra.Command {
	f := chartFlags{ChartRequest: suite.ChartRequest{Steps: []string{"install", "upgrade"}, Installer: spec.ClusterAdmin}}
	options := run.Options{Cluster: cluster.Embedded}
	command := &cobra.Command{
		Use:     "lint CHART",
		Short:   "Find what a chart's hook annotations alone show, with no cluster",
		Long:    "Render a chart and check its hook annotations. Each rule names the scenario that proves it. `hookdiff check` finds more.",
		Example: "  hookdiff lint ./my-chart --sarif lint.sarif",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := options.Validate(); err != nil {
				return err
			}
			subject, err := f.load(command.Context(), a, args[0], renderers(options))
			if err != nil {
				return err
			}
			findings, verdict := finding.Conclude(subject.Check.Lint, subject.Check.Accepted), "PASS"
			if slices.ContainsFunc(findings, func(found results.Finding) bool { return found.Fails(subject.Check.FailOn) }) {
				a.exitCode, verdict = fault.ExitUnexpected, "FAIL"
			}
			a.printer.Findings(findings, f.verbose)
			for _, note := range words.UnusedAcceptances(finding.ForLint(subject.Check.Accepted), findings) {
				a.printer.Item("note: ", note)
			}
			a.printer.Println("\n" + verdict + ": " + strings.Join(words.FindingCounts(findings), ", "))
			if f.sarif == "" {
				return nil
			}
			data, err := sarif.Encode(&results.Run{Hookdiff: suite.Version(), Check: &subject.Check, Findings: findings}, "lint")
			if err != nil {
				return err
			}
			return f.sarifFile().Write(data)
		},
	}
	f.register(command)
	a.renderFlag(command, &options)
	command.Flags().StringVar(&options.Kubernetes, "kubernetes", tools.Pins().Kubernetes, "the `version` to render for")
	return command
}
