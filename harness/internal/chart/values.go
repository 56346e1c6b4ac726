package chart

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/cli"
	"helm.sh/helm/v3/pkg/cli/values"
	"helm.sh/helm/v3/pkg/getter"
	"helm.sh/helm/v3/pkg/strvals"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/redact"
)

// ValueFlags are Helm's -f, --set and its relatives.
type ValueFlags = values.Options

// Values are the user's values, merged by Helm's own code, in the one form that both engines take.
type Values struct {
	// YAML has a second document if the user's files do. Helm 3 reads only the first, and Helm 4 merges them all.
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
	layers := Layers{Flags: flags, others: getter.All(cli.New())}
	layers.Flags.ValueFiles = nil
	for _, name := range flags.ValueFiles {
		data, err := readValuesFile(name)
		if err != nil {
			return Values{}, errors.New(redact.Credentials(err.Error(), name))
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

// ParseValues is MergeValues for one file's text and a list of --set.
func ParseValues(file []byte, settings []string) (Values, error) {
	return Values{YAML: file, Integers: settings}.rewritten(nil)
}

// rewritten returns the values with these settings on top.
func (v Values) rewritten(settings []Setting) (Values, error) {
	first, err := readTree([][]byte{v.YAML}, v.Integers)
	if err != nil {
		return Values{}, err
	}
	all, err := v.tree()
	if err != nil {
		return Values{}, err
	}
	return newValues(setAll(first, settings), setAll(all, settings))
}

// newValues takes the values as they are with the first document of each file, and with all of them.
func newValues(first, all map[string]any) (v Values, err error) {
	v.collect("", all)
	if v.YAML, err = yaml.Marshal(first); err != nil || reflect.DeepEqual(first, all) {
		return v, err
	}
	second, err := yaml.Marshal(all)
	v.YAML = slices.Concat(v.YAML, []byte(separator), second)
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

// tree reads the values back as Helm 4 will.
func (v Values) tree() (map[string]any, error) {
	documents, err := splitDocuments(v.YAML)
	if err != nil {
		return nil, err
	}
	return readTree(documents, v.Integers)
}

// JSON is for an engine that takes its values as an object.
func (v Values) JSON() ([]byte, error) {
	tree, err := v.tree()
	if err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}

func splitDocuments(file []byte) (documents [][]byte, err error) {
	// The reader may drop a last line that has no end, if that fills its buffer.
	reader := utilyaml.NewYAMLReader(bufio.NewReaderSize(bytes.NewReader(file), len(file)+1))
	for {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

// readTree merges the first document of each text, and then the settings.
func readTree(texts [][]byte, settings []string) (map[string]any, error) {
	tree := map[string]any{}
	for _, text := range texts {
		var own map[string]any
		if err := yaml.Unmarshal(text, &own); err != nil {
			return nil, err
		}
		tree = mergeMaps(tree, own)
	}
	for _, setting := range settings {
		if err := strvals.ParseInto(setting, tree); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

// FirstDocument is the values for a reader that takes only the first document of each file.
func (v Values) FirstDocument() []byte {
	first, _, isSplit := bytes.Cut(v.YAML, []byte("\n"+separator))
	if isSplit {
		return append(slices.Clip(first), '\n')
	}
	return first
}

const separator = "---\n"
