package gitops

import (
	"bytes"
	"context"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// variables are a Kustomization's.
type variables struct {
	values map[string]string
	// encrypted holds those of which only the names are known. With isPartial the cluster has yet others.
	encrypted sets.Set[string]
	isPartial bool
}

// variablesOf goes from the weakest to the strongest: substituteFrom in its order, then hookdiff.yaml, then `substitute`.
func (f *finder) variablesOf(m *manifest, own kustomization) (variables, error) {
	v := variables{values: map[string]string{}, encrypted: sets.New[string]()}
	if own.Spec.PostBuild == nil {
		return v, nil
	}
	for _, ref := range own.Spec.PostBuild.SubstituteFrom {
		found := f.lookUp(m, reference{Kind: ref.Kind, Name: ref.Name})
		if len(found) == 0 {
			v.isPartial = true
			continue
		}
		data, isEncrypted, err := found[0].data()
		if err != nil {
			return v, err
		}
		for name, value := range data {
			v.values[name] = value
			if v.encrypted.Delete(name); isEncrypted {
				v.values[name] = kube.Placeholder(name)
				v.encrypted.Insert(name)
			}
		}
	}
	for _, given := range []map[string]string{f.Variables, own.Spec.PostBuild.Substitute} {
		maps.Copy(v.values, given)
		v.encrypted.Delete(slices.Collect(maps.Keys(given))...)
	}
	return v, nil
}

// fillIn also names the variables that got a placeholder. One that has a default gets that.
func (v variables) fillIn(ctx context.Context, object []byte) (filled []byte, placeholders []string, err error) {
	if len(v.values) == 0 && !v.isPartial {
		return object, nil, nil
	}
	values := maps.Clone(v.values)
	if (v.isPartial || len(v.encrypted) > 0) && bytes.Contains(object, []byte("${")) {
		named, required := kustomize.Variables(object)
		for _, name := range named {
			if _, isKnown := values[name]; v.encrypted.Has(name) || (!isKnown && v.isPartial && slices.Contains(required, name)) {
				values[name] = kube.Placeholder(name)
				placeholders = append(placeholders, name)
			}
		}
	}
	if len(values) == 0 {
		// Flux substitutes only where there is a variable, and the cluster has some.
		values["HOOKDIFF"] = ""
	}
	if filled, err = kustomize.Substitute(ctx, object, values); bytes.Equal(filled, object) {
		placeholders = nil
	}
	return filled, placeholders, err
}

var variable = regexp.MustCompile(`(?:^|[^$])(\$\{\w+)`)

// checkSubstitution is for a manifest whose Kustomization is outside the paths.
func (f *finder) checkSubstitution(m *manifest) error {
	if m.unit == nil || m.unit.owner != nil {
		return nil
	}
	match := variable.FindSubmatch(m.json)
	if match == nil || !f.substitutes() {
		return nil
	}
	return notChecked("%s %s has variables such as %s}; add the folder of the Kustomization that fills them in to the paths", m.Kind, m.name, match[1])
}

func (f *finder) hasSubstitution(ctx context.Context) bool {
	for _, manifests := range f.declared {
		if slices.ContainsFunc(manifests, func(m *manifest) bool { return m.is(kindKustomization) && read[kustomization](m).Spec.PostBuild != nil }) {
			return true
		}
	}
	if f.Checkout == "" {
		return false
	}
	_, err := git(ctx, f.Checkout, nil, "grep", "--quiet", "--untracked", "postBuild:", "--", "*.yaml", "*.yml")
	return err == nil
}
