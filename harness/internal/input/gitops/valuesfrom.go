package gitops

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// valuesReference is an entry of a HelmRelease's valuesFrom.
type valuesReference struct {
	Kind, Name, ValuesKey, TargetPath string
	Optional, Literal                 bool
}

// fluxValues composes them with the steps of ChartValuesFromReferences in Flux's pkg/chartutil.
func (f *finder) fluxValues(from *manifest, references []valuesReference, inline []byte, into *Loaded) error {
	composition, err := charts.NewComposition(inline)
	if err != nil {
		return fmt.Errorf("its `values`: %w", err)
	}
	for _, ref := range references {
		text, found, err := f.referredValue(from, ref, into)
		switch {
		case err != nil:
			return err
		case !found:
		case ref.TargetPath == "":
			err = composition.Add([]byte(text))
		default:
			err = composition.Set(targetSetting(ref, text))
		}
		if err != nil {
			return fmt.Errorf("the values of the %s %s: %w", ref.Kind, ref.Name, err)
		}
	}
	into.Values, err = composition.Values()
	return err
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
func (f *finder) referredValue(from *manifest, ref valuesReference, into *Loaded) (text string, found bool, err error) {
	to, key := reference{Kind: ref.Kind, Name: ref.Name}, cmp.Or(ref.ValuesKey, "values.yaml")
	isAbsent := len(f.lookUp(from, to)) == 0
	if isAbsent && ref.Optional {
		into.Notes = append(into.Notes, fmt.Sprintf("it is checked without its optional %s %s, which is not in the input", ref.Kind, ref.Name))
		return "", false, nil
	} else if isAbsent && ref.Kind == "Secret" {
		return unknownValue(ref, key, into)
	}
	m, err := f.resolve(from, to, new(struct{}))
	if err != nil {
		return "", false, err
	}
	into.Inputs = append(into.Inputs, m.file)
	data, isEncrypted, err := m.data()
	text, found = data[key]
	switch {
	case err == nil && !found && !ref.Optional:
		return "", false, fmt.Errorf("%s: the %s %s has no key %s", m.place, ref.Kind, ref.Name, key)
	case found && isEncrypted:
		return unknownValue(ref, key, into)
	default:
		return text, found, err
	}
}

// unknownValue stands for a Secret's key that only the cluster can read.
func unknownValue(ref valuesReference, key string, into *Loaded) (text string, found bool, err error) {
	if ref.TargetPath == "" {
		into.Assumed = append(into.Assumed, fmt.Sprintf("Secret/%s was taken to set no value, since only the cluster can read it", ref.Name))
		return "", false, nil
	}
	into.Assumed = append(into.Assumed, fmt.Sprintf("%s of Secret/%s was given a placeholder, since only the cluster has its value", key, ref.Name))
	return kube.Placeholder(key), true, nil
}
