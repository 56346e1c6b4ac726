package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check CHART | PATH...",
		Short: "Tell what breaks in a chart or in a repository's releases, under which tool, and why",
		Long: `Install, upgrade and uninstall a chart with real Helm and real Argo CD, each on a cluster of its own.
CHART is a folder, a .tgz, repo/name, a name with --repo, or an oci:// reference.
A PATH is a file or a folder of Argo CD Applications, ApplicationSets or Flux HelmReleases, a folder of charts, or - for standard input.
With no argument it checks the paths that hookdiff.yaml names.
On the embedded cluster no image is pulled and none of the chart's code runs.`,
		Example: `  hookdiff check ./my-chart -f prod.yaml
  hookdiff check ./my-chart --from my-chart-1.4.0.tgz --engine all
  hookdiff check ./my-chart --steps install,adopt
  hookdiff check apps/ --changed-since origin/main`,
		RunE: func(command *cobra.Command, args []string) error { return a.check(command, args, &f) },
	}
	f.register(command, a)
	retainFlag(command, &f.options)
	faultsFlag(command, &f.options)
	faultBudgetFlag(command, &f.options)
	return command
}

func (a *app) check(command *cobra.Command, args []string, f *checkFlags) error {
	repository, err := f.prepare(command, a, args)
	if err != nil {
		return err
	}
	r, err := repository.Check(command.Context())
	if err := errors.Join(err, repository.Close()); err != nil {
		return err
	}
	a.publish(r, repository.Options.Out, f.verbose)
	return f.writeSARIF(r)
}
