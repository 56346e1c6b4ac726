package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

type chartFlags struct {
	check.ChartRequest
	sarif   string
	verbose bool
}

func valueFlags(command *cobra.Command, q *check.ChartRequest) {
	flags := command.Flags()
	flags.StringSliceVarP(&q.Values.ValueFiles, "values", "f", nil, "values `file`, as for Helm")
	flags.StringArrayVar(&q.Values.Values, "set", nil, "`key=value`, as for Helm")
	flags.StringArrayVar(&q.Values.StringValues, "set-string", nil, "`key=value`, as for Helm")
	flags.StringArrayVar(&q.Values.FileValues, "set-file", nil, "`key=file`, as for Helm")
	flags.StringArrayVar(&q.Values.JSONValues, "set-json", nil, "`key=json`, as for Helm")
	flags.StringArrayVar(&q.Values.LiteralValues, "set-literal", nil, "`key=text`, as for Helm")
	flags.StringVar(&q.Source.Username, "username", "", "the repository's user")
	flags.StringVar(&q.Source.Password, "password", "", "the repository's password")
	flags.BoolVar(&q.Source.PassCredentials, "pass-credentials", false, "pass the credentials to all hosts")
	flags.StringVar(&q.Source.CAFile, "ca-file", "", "verify the repository with this CA bundle")
	flags.StringVar(&q.Source.CertFile, "cert-file", "", "client certificate for the repository")
	flags.StringVar(&q.Source.KeyFile, "key-file", "", "client key for the repository")
	flags.BoolVar(&q.Source.InsecureSkipTLSVerify, "insecure-skip-tls-verify", false, "do not verify the repository's certificate")
	flags.BoolVar(&q.Source.PlainHTTP, "plain-http", false, "use HTTP for an OCI registry")
}

func (f *chartFlags) register(command *cobra.Command) {
	valueFlags(command, &f.ChartRequest)
	flags := command.Flags()
	flags.StringVar(&f.Source.Repo, "repo", "", "the chart repository's `URL`")
	flags.StringVar(&f.Source.Version, "version", "", "the chart's version or a range (default: the newest)")
	flags.StringVar(&f.Release, "release", "release-name", "the release's `name`")
	flags.StringVarP(&f.Namespace, "namespace", "n", "default", "the release's namespace")
	flags.StringVar(&f.AcceptFile, "accept", "", "`file` of accepted findings, each with a reason")
	flags.StringVar(&f.FailOn, "fail-on", string(results.Error), "exit 1 from this `severity` on: error, warning, info or never")
	flags.StringVar(&f.sarif, "sarif", "", "also write the findings to this SARIF `file`")
	flags.StringVar(&f.Category, "sarif-category", "", "the `name` under which code scanning keeps the alerts (default: the chart and its values files)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show harmless and accepted findings too, and for check every timeline")
	complete(command, "fail-on", "error", "warning", "info", "never")
}

func (f *chartFlags) load(ctx context.Context, a *app, reference string, renderers chart.Renderers) (*check.Subject, error) {
	f.Chart = reference
	if err := f.checkSARIF(); err != nil {
		return nil, err
	}
	return f.Load(ctx, renderers, a.progress.Note)
}

// checkSARIF refuses a place where the file cannot be written.
func (f *chartFlags) checkSARIF() error {
	if f.sarif != "" && f.Contains(f.sarif) {
		return fault.Inputf("--sarif %s is inside the chart's folder, which hookdiff never writes to", f.sarif)
	}
	if f.sarif == "" {
		return nil
	}
	if info, err := os.Stat(f.sarif); (err == nil && info.IsDir()) || safefile.Writable(filepath.Dir(f.sarif)) != nil {
		return fault.Inputf("--sarif %s: cannot write a file there", f.sarif)
	}
	return f.sarifFile().Check()
}

func (f *chartFlags) sarifFile() outdir.File { return outdir.File{Path: f.sarif, Kind: outdir.SARIF} }
