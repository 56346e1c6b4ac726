package chart

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/strvals"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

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

// ParseValues is MergeValues for one file's text and a list of --set.
func ParseValues(file []byte, settings []string) (Values, error) {
	return Values{YAML: file, Integers: settings}.rewritten(nil)
}

// rewritten returns the values with these settings on top.
func (v Values) rewritten(settings []Setting) (Values, error) {
	first, err := ReadTree([][]byte{v.YAML}, v.Integers)
	if err != nil {
		return Values{}, err
	}
	all, err := v.tree()
	if err != nil {
		return Values{}, err
	}
	return NewValues(setAll(first, settings), setAll(all, settings))
}

// NewValues takes the values as they are with the first document of each file, and with all of them.
func NewValues(first, all map[string]any) (v Values, err error) {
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
	documents, err := SplitDocuments(v.YAML)
	if err != nil {
		return nil, err
	}
	return ReadTree(documents, v.Integers)
}

// JSON is for an engine that takes its values as an object.
func (v Values) JSON() ([]byte, error) {
	tree, err := v.tree()
	if err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}

// SplitDocuments returns the text of each document of a YAML file.
func SplitDocuments(file []byte) (documents [][]byte, err error) {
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

// ReadTree merges the first document of each text, and then the settings.
func ReadTree(texts [][]byte, settings []string) (map[string]any, error) {
	tree := map[string]any{}
	for _, text := range texts {
		var own map[string]any
		if err := yaml.Unmarshal(text, &own); err != nil {
			return nil, err
		}
		tree = MergeMaps(tree, own)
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

// MergeMaps copies only the maps that both have.
func MergeMaps(below, above map[string]any) map[string]any {
	merged := maps.Clone(below)
	for key, value := range above {
		lower, wasMap := merged[key].(map[string]any)
		if upper, isMap := value.(map[string]any); isMap && wasMap {
			value = MergeMaps(lower, upper)
		}
		merged[key] = value
	}
	return merged
}

// Manifest is the kind of the Kubernetes object that has been taken for values, or "" for real values.
func (v Values) Manifest() string {
	var head struct {
		APIVersion, Kind string
		Spec             *struct{}
	}
	if yaml.Unmarshal(v.YAML, &head) != nil || head.Spec == nil {
		return ""
	}
	if group, _, _ := strings.Cut(head.APIVersion, "/"); group != "argoproj.io" && group != "helm.toolkit.fluxcd.io" {
		return ""
	}
	return head.Kind
}
