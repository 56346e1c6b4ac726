package charts

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/cli/values"
	"helm.sh/helm/v3/pkg/getter"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// ValueFlags are Helm's -f, --set and its relatives.
type ValueFlags = values.Options

// MergeValues reads and merges the flags.
func MergeValues(flags ValueFlags) (chart.Values, error) {
	layers := Layers{Flags: flags, others: getter.All(cli.New())}
	layers.Flags.ValueFiles = nil
	for _, name := range flags.ValueFiles {
		data, err := readValuesFile(name)
		if err != nil {
			return chart.Values{}, errors.New(redact.Credentials(err.Error(), name))
		}
		layers.AddValues(redact.URL(name), data)
	}
	return layers.Merge()
}

// readValuesFile has Helm read a path, a URL or stdin, as it does for --set-file. A pipe can be read only once.
func readValuesFile(name string) ([]byte, error) {
	flags := ValueFlags{FileValues: []string{"text=" + escapeValue.Replace(name)}}
	tree, err := flags.MergeValues(getter.All(cli.New()))
	text, _ := tree["text"].(string)
	return []byte(text), cause(err)
}

var escapeValue = strings.NewReplacer(`\`, `\\`, ",", `\,`, "{", `\{`)

// cause is the error below Helm's word on --set-file.
func cause(err error) error { return cmp.Or(errors.Unwrap(errors.Unwrap(err)), err) }

// withoutValues cuts the user's text out of an error of Helm's or its YAML reader's, and leaves the file, line and cause.
func withoutValues(message string, flags ValueFlags) string {
	for _, setting := range slices.Concat(flags.JSONValues, flags.LiteralValues) {
		if key, value, _ := strings.Cut(setting, "="); value != "" {
			message = strings.ReplaceAll(message, setting, key+"=...")
		}
	}
	return redact.ParserError(redact.Credentials(message, flags.FileValues...))
}
