package chart

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/cli/values"
	"helm.sh/helm/v3/pkg/getter"
	"helm.sh/helm/v3/pkg/strvals"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/redact"
	"github.com/hookdiff/hookdiff/harness/internal/textfile"
)

// ValueFlags are Helm's -f, --set and its relatives.
type ValueFlags = values.Options

// Values are the user's values, merged by Helm's own code, in the one form that both engines take.
type Values struct {
	YAML []byte
	// Integers repeat the whole numbers of --set as key=value. From a file Helm would read them as floats,
	// and render a million as 1e+06.
	Integers []string
	// Texts are the strings and numbers among the values, for redaction.
	Texts []string
	// SkipCRDs and SkipSchema are Helm's flags of those names, which an Application or HelmRelease sets beside its values.
	SkipCRDs, SkipSchema bool
	// APIVersions are those that an Application tells its chart that the cluster serves.
	APIVersions []string
	// Amended is true if they are no longer what the user's Application says.
	Amended bool
}

// MergeValues reads and merges the flags.
func MergeValues(flags ValueFlags) (Values, error) {
	merged, err := flags.MergeValues(getter.All(cli.New()))
	if err != nil {
		return Values{}, errors.New(withoutValues(err.Error(), flags))
	}
	return newValues(merged)
}

// withoutValues cuts the user's text out of an error of Helm's or its YAML reader's, and leaves the file, line and cause.
func withoutValues(message string, flags ValueFlags) string {
	for _, setting := range slices.Concat(flags.JSONValues, flags.LiteralValues) {
		if key, value, _ := strings.Cut(setting, "="); value != "" {
			message = strings.ReplaceAll(message, setting, key+"=...")
		}
	}
	for _, file := range flags.ValueFiles {
		if strings.HasPrefix(message, "failed to parse "+file+":") {
			data, _ := os.ReadFile(file)
			message += textfile.Hint(data)
		}
	}
	return redact.ParserError(redact.Credentials(message, flags.ValueFiles...))
}

// ParseValues is MergeValues for one file's text and a list of --set.
func ParseValues(file []byte, settings []string) (Values, error) {
	tree, err := Values{YAML: file, Integers: settings}.tree()
	if err != nil {
		return Values{}, err
	}
	return newValues(tree)
}

func newValues(tree map[string]any) (v Values, err error) {
	v.collect("", tree)
	v.YAML, err = yaml.Marshal(tree)
	return v, err
}

var escapeKey = strings.NewReplacer(`\`, `\\`, ".", `\.`, ",", `\,`, "=", `\=`, "[", `\[`)

// collect walks Helm's untyped values.
func (v *Values) collect(path string, value any) {
	switch typed := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(typed)) {
			v.collect(strings.TrimPrefix(path+"."+escapeKey.Replace(name), "."), typed[name])
		}
	case []any:
		for i, item := range typed {
			v.collect(fmt.Sprintf("%s[%d]", path, i), item)
		}
	case int64:
		v.Integers = append(v.Integers, fmt.Sprintf("%s=%d", path, typed))
		v.Texts = append(v.Texts, numberTexts(typed)...)
	case float64:
		v.Texts = append(v.Texts, numberTexts(typed)...)
	case string:
		v.Texts = append(v.Texts, typed)
	}
}

// tree reads the values back as the engines will.
func (v Values) tree() (map[string]any, error) {
	tree := map[string]any{}
	if err := yaml.Unmarshal(v.YAML, &tree); err != nil {
		return nil, err
	}
	if tree == nil {
		tree = map[string]any{}
	}
	for _, setting := range v.Integers {
		if err := strvals.ParseInto(setting, tree); err != nil {
			return nil, err
		}
	}
	return tree, nil
}
