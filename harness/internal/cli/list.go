package cli

import (
	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func (a *app) listCommand() *cobra.Command {
	var tags []string
	var asJSON bool
	options := trial.Options{Cluster: results.EmbeddedCluster}
	command := &cobra.Command{
		Use:               "list [SCENARIO...]",
		Short:             "List the catalogue's scenarios, by group",
		Long:              "List scenarios with their claims. It loads and validates each, so it also finds the mistakes in a folder of your own.",
		Example:           "  hookdiff list --tag safe-pattern\n  hookdiff list ./my-scenario",
		ValidArgsFunction: completeScenarios,
		RunE: func(command *cobra.Command, args []string) error {
			if err := options.Validate(); err != nil {
				return err
			}
			scenarios, err := catalogue.Open(renderers(options)).Select(command.Context(), args, tags)
			if err != nil {
				return err
			}
			if !asJSON {
				listed := make([]results.Scenario, len(scenarios))
				for i, s := range scenarios {
					listed[i] = results.Scenario{Name: s.Name, Spec: s.Spec}
				}
				a.printer.Scenarios(listed)
				return nil
			}
			type entry struct {
				Name string `json:"name"`
				spec.Spec
			}
			entries := make([]entry, len(scenarios))
			for i, s := range scenarios {
				entries[i] = entry{s.Name, s.Spec}
			}
			return a.printer.JSON(entries)
		},
	}
	command.Flags().StringSliceVar(&tags, "tag", nil, "only scenarios with one of these tags, groups or kinds")
	command.Flags().BoolVar(&asJSON, "json", false, "print each scenario.yaml as JSON")
	a.renderFlag(command, &options)
	return command
}
