package gitops

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// valuesReference is an entry of a HelmRelease's valuesFrom.
type valuesReference struct {
	Kind, Name, ValuesKey, TargetPath string
	Optional, Literal                 bool
}

// fluxValues composes them with the steps of ChartValuesFromReferences in Flux's pkg/chartutil.
func (f *finder) fluxValues(from manifest, references []valuesReference, inline []byte) (chart.Values, error) {
	composition, err := charts.NewComposition(inline)
	if err != nil {
		return chart.Values{}, fmt.Errorf("its `values`: %w", err)
	}
	for _, ref := range references {
		data, found, err := f.referredValue(from, ref)
		switch {
		case err != nil:
			return chart.Values{}, err
		case !found:
		case ref.TargetPath == "":
			err = composition.Add(data)
		default:
			err = composition.Set(targetSetting(ref, string(data)))
		}
		if err != nil {
			return chart.Values{}, fmt.Errorf("the values of the %s %s: %w", ref.Kind, ref.Name, err)
		}
	}
	return composition.Values()
}

var literal = strings.NewReplacer(`\`, `\\`, ",", `\,`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// targetSetting is the reference as Helm's --set, or with asText as its --set-string.
func targetSetting(ref valuesReference, value string) (setting string, asText bool) {
	isIn := func(quote string) bool { return strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) }
	switch {
	case ref.Literal:
		return ref.TargetPath + "=" + literal.Replace(value), true
	case isIn(`"`) || isIn("'"):
		return ref.TargetPath + "=" + strings.Trim(value, `"'`), true
	default:
		return ref.TargetPath + "=" + value, false
	}
}

// referredValue finds nothing for an optional reference that the input lacks.
func (f *finder) referredValue(from manifest, ref valuesReference) (data []byte, found bool, err error) {
	to := reference{Kind: ref.Kind, Name: ref.Name}
	if len(f.lookUp(from, to)) == 0 && ref.Optional {
		return nil, false, nil
	}
	var object struct {
		Data, StringData map[string]string
		SOPS             json.RawMessage
	}
	m, err := f.resolve(from, to, &object)
	if err != nil {
		return nil, false, err
	}
	key := cmp.Or(ref.ValuesKey, "values.yaml")
	text, plain := object.StringData[key]
	encoded, inData := object.Data[key]
	switch {
	case object.SOPS != nil:
		return nil, false, notChecked("its Secret %s is encrypted", ref.Name)
	case plain:
		return []byte(text), true, nil
	case inData && ref.Kind == "Secret":
		if data, err = base64.StdEncoding.DecodeString(encoded); err != nil {
			err = fmt.Errorf("%s: the key %s is not base64", m.place, key)
		}
		return data, true, err
	case inData || ref.Optional:
		return []byte(encoded), inData, nil
	default:
		return nil, false, fmt.Errorf("%s: the %s %s has no key %s", m.place, ref.Kind, ref.Name, key)
	}
}
