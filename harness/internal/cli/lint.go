package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/report/sarif"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func (a *app) lintCommand() *cobra.Command {
	f := chartFlags{ChartRequest: check.ChartRequest{Steps: []string{"install", "upgrade"}, Installer: spec.ClusterAdmin}}
	options := trial.Options{Cluster: results.EmbeddedCluster}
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
			linted := subject.Lint()
			findings, verdict := results.FindingsOf(linted), "PASS"
			if slices.ContainsFunc(findings, func(found results.Finding) bool { return found.Fails(subject.Request.FailOn) }) {
				a.exitCode, verdict = fault.ExitUnexpected, "FAIL"
			}
			a.printer.Findings(findings, f.verbose)
			for _, note := range words.UnusedAcceptances(finding.ForLint(subject.Request.Accepted), findings) {
				a.printer.Item("note: ", note)
			}
			a.printer.Println("\n" + verdict + ": " + strings.Join(words.FindingCounts(findings), ", "))
			if f.sarif == "" {
				return nil
			}
			data, err := sarif.Encode(linted, "lint")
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
