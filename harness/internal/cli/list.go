package cli

import (
	"encoding/json"
	"os"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
)

func (a *app) listCommand() *cobra.Command {
	var tags []string
	var asJSON bool
	command := &cobra.Command{
		Use:               "list [SCENARIO...]",
		Short:             "List the catalogue's scenarios, by group",
		Long:              "List scenarios with their claims. It loads and validates each, so it also finds the mistakes in a folder of your own.",
		Example:           "  hookdiff list --tag safe-pattern\n  hookdiff list ./my-scenario",
		ValidArgsFunction: completeScenarios,
		RunE: func(_ *cobra.Command, args []string) error {
			scenarios, err := scenario.OpenCatalogue(tools.Pins().Kubernetes).Select(args, tags)
			if err != nil {
				return err
			}
			if !asJSON {
				a.printer.Scenarios(scenarios)
				return nil
			}
			type entry struct {
				Name string `json:"name"`
				scenario.Spec
			}
			entries := make([]entry, len(scenarios))
			for i, s := range scenarios {
				entries[i] = entry{s.Name, s.Spec}
			}
			return json.NewEncoder(os.Stdout).Encode(entries)
		},
	}
	command.Flags().StringSliceVar(&tags, "tag", nil, "only scenarios with one of these tags, groups or kinds")
	command.Flags().BoolVar(&asJSON, "json", false, "print each scenario.yaml as JSON")
	return command
}
