package cli

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// checkFlags are those that `check` and `fix` share.
type checkFlags struct {
	chartFlags
	options                  trial.Options
	sources, only            []string
	changedSince, configFile string
	fromEngine               string
}

func (f *checkFlags) register(command *cobra.Command, a *app) {
	f.chartFlags.register(command)
	engineFlag(command, &f.options, engines.ForCheck())
	logsFlag(command, &f.options)
	a.clusterFlags(command, &f.options, results.EmbeddedCluster)
	flags := command.Flags()
	flags.StringVar(&f.From, "from", "", "install this older `chart`, and upgrade to CHART")
	flags.StringVar(&f.FromVersion, "from-version", "", "the older chart's version; without --from, of CHART itself")
	flags.StringVar(&f.fromEngine, "from-engine", "", "let this `engine` install, and each column's own take the release over")
	complete(command, "from-engine", engines.Lines()...)
	flags.StringSliceVar(&f.Steps, "steps", check.DefaultSteps, "any of install, upgrade, rollback, test, adopt, uninstall")
	flags.StringVar(&f.Installer, "installer", spec.ClusterAdmin, "the installer's rights: cluster-admin or namespace-admin")
	flags.StringArrayVar(&f.SetupFiles, "setup", nil, "`file` of objects that the chart expects to find")
	flags.StringVar(&f.AssumeFile, "assume", "", "`file` that says what the chart's Pods and operators do")
	flags.StringVar(&f.Probes, "probes", "all", "all or none of the further runs that the chart gives a reason for")
	flags.StringSliceVar(&f.options.FailJobs, "fail-job", nil, "let the Job or Pod with this `name` fail")
	flags.StringArrayVar(&f.sources, "source", nil, "`URL=DIR`: a repository that the releases name is this folder")
	flags.StringVar(&f.changedSince, "changed-since", "", "check only the releases that have changed since this git `revision`, as upgrades from it")
	flags.StringArrayVar(&f.only, "only", nil, "check only the releases with this `name`, with * as a wildcard")
	flags.StringVar(&f.configFile, "config", "", "the `file` of settings, or none (default: the nearest hookdiff.yaml in the checkout)")
	complete(command, "probes", "all", "none")
	complete(command, "installer", spec.ClusterAdmin, spec.NamespaceAdmin)
}

// prepare refuses bad input, and makes the run's folder. The repository must be closed.
func (f *checkFlags) prepare(command *cobra.Command, a *app, args []string) (repository *check.Repository, err error) {
	if err := validate(command, f.options); err != nil {
		return nil, err
	}
	if f.FromEngine, err = engines.ParseRelease("--from-engine", f.fromEngine); err != nil {
		return nil, err
	}
	settings, err := f.readConfig(command, a, args)
	if err != nil {
		return nil, err
	}
	if (f.AssumeFile != "" || settings.Assumes()) && f.options.Cluster != results.EmbeddedCluster {
		return nil, fault.Inputf("--assume, and `assume` in %s, need --cluster embedded: on kind the Pods really run", config.FileName)
	}
	// A chart that only the file names is read as a release is, inside its checkout.
	isNamed := len(args) > 0
	if !isNamed {
		args = settings.Paths
	}
	isChart := len(args) == 1 && (gitops.IsChart(args[0]) || f.Source.Repo != "")
	if isChart && isNamed && f.changedSince == "" {
		repository, err = f.loadChart(command, a, args[0], settings)
	} else {
		repository, err = f.openRepository(command, args, isChart, settings)
	}
	if err != nil {
		return nil, err
	}
	if err := f.PrepareOut(&repository.Options); err != nil {
		return nil, errors.Join(err, repository.Close())
	}
	return repository, nil
}

// readConfig also takes back the defaults of the flags that the file may set.
func (f *checkFlags) readConfig(command *cobra.Command, a *app, args []string) (config.Config, error) {
	file := f.configFile
	switch {
	case file == "none":
		file = ""
	case file == "" && len(args) > 0:
		file = config.Find(args[0])
	case file == "":
		file = config.Find(".")
	}
	settings, err := config.Read(file, engines.Check)
	if err != nil {
		return settings, err
	}
	if file == "" && len(args) == 0 {
		return settings, fault.Inputf("name a chart, or files or folders of releases; there is no %s that does", config.FileName)
	} else if file != "" {
		a.progress.Note("settings: " + file)
	}
	if len(settings.Paths) == 0 {
		settings.Paths = []string{filepath.Dir(file)}
	}
	flags := command.Flags()
	if !flags.Changed("engine") {
		f.options.Engines = nil
	}
	if !flags.Changed("steps") {
		f.Steps = nil
	}
	if !flags.Changed("probes") {
		f.Probes = ""
	}
	if !flags.Changed("fail-on") {
		f.FailOn = cmp.Or(settings.FailOn, f.FailOn)
	}
	return settings, nil
}

func (f *checkFlags) loadChart(command *cobra.Command, a *app, reference string, settings config.Config) (*check.Repository, error) {
	if err := refuseFlags(command, "is for files or folders of releases, and not for one chart", "source", "only"); err != nil {
		return nil, err
	}
	configured := settings.For(charts.NameOf(reference))
	f.ChartRequest = f.WithConfig(configured)
	if f.options.Engines == nil {
		f.options.Engines = configured.Engines
	}
	if len(f.options.Engines) == 0 {
		f.options.Engines = engines.ForCheck()
	}
	subject, err := f.load(command.Context(), a, reference, f.options.Renderers())
	if err != nil {
		return nil, err
	}
	return check.OfChart(subject, f.options), subject.CheckFailJobs(f.options.FailJobs)
}

// maxStdin limits standard input.
const maxStdin = 64 << 20

func (f *checkFlags) openRepository(command *cobra.Command, paths []string, isChart bool, settings config.Config) (*check.Repository, error) {
	refused := refuseFlags(command, "is for one chart that is checked as it is; --changed-since gives an upgrade", "from", "from-version", "repo", "version")
	if !isChart {
		refused = cmp.Or(refused, refuseFlags(command, "is for one chart: each of these releases has its own values",
			"values", "set", "set-string", "set-file", "set-json", "set-literal"))
		refused = cmp.Or(refused, refuseFlags(command, "is for one chart: use --assume with `ends: failed`", "fail-job"))
		// They would go to whichever host a file names.
		refused = cmp.Or(refused, refuseFlags(command, "is for one chart: save the credentials with `helm repo add` or `helm registry login`", "username", "password"))
		if !command.Flags().Changed("release") {
			f.Release = ""
		}
		if !command.Flags().Changed("namespace") {
			f.Namespace = ""
		}
	} else {
		f.Chart = paths[0]
	}
	if err := cmp.Or(refused, f.checkSARIF()); err != nil {
		return nil, err
	}
	request := check.RepositoryRequest{
		ChartRequest: f.ChartRequest,
		Options:      f.options,
		Config:       settings,
		Paths:        paths,
		Sources:      map[string]string{},
		ChangedSince: f.changedSince,
		Only:         f.only,
	}
	for _, source := range f.sources {
		url, dir, hasDir := strings.Cut(source, "=")
		if last := strings.LastIndex(source, "="); hasDir && strings.Contains(url, "?") {
			// The first equals sign is the query's.
			url, dir = source[:last], source[last+1:]
		}
		if !hasDir || url == "" {
			return nil, fault.Inputf("--source is URL=DIR, not %q", redact.URL(source))
		}
		request.Sources[url] = dir
	}
	if slices.Contains(paths, gitops.Stdin) {
		var err error
		if request.Stdin, err = io.ReadAll(http.MaxBytesReader(nil, os.Stdin, maxStdin)); err != nil {
			return nil, fault.Inputf("standard input cannot be read, or is over the limit of %d MiB", maxStdin>>20)
		}
	}
	return request.Open(command.Context())
}

func refuseFlags(command *cobra.Command, why string, names ...string) error {
	if at := slices.IndexFunc(names, command.Flags().Changed); at >= 0 {
		return fault.Inputf("--%s %s", names[at], why)
	}
	return nil
}

func (f *checkFlags) writeSARIF(r *results.Repository) error {
	if f.sarif == "" {
		return nil
	}
	return report.WriteSARIF(r, f.sarifFile())
}
