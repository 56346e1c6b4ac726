package kustomize

import (
	"bytes"
	"context"
	"slices"

	"github.com/fluxcd/pkg/envsubst"
	flux "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/yaml"
)

// Substitute fills in the variables of one built object, as kustomize-controller does.
func Substitute(ctx context.Context, object []byte, variables map[string]string) ([]byte, error) {
	if !bytes.Contains(object, []byte("$")) {
		return object, nil
	}
	resource, err := provider.NewDefaultDepProvider().GetResourceFactory().FromBytes(object)
	if err != nil {
		return nil, err
	}
	owner := unstructured.Unstructured{Object: map[string]any{}}
	if err := unstructured.SetNestedStringMap(owner.Object, variables, "spec", "postBuild", "substitute"); err != nil {
		return nil, err
	}
	// A dry run takes the variables from that field alone, and asks no cluster.
	filled, err := flux.SubstituteVariables(ctx, nil, owner, resource, flux.SubstituteWithDryRun(true), flux.SubstituteWithStrict(true))
	if err != nil || filled == nil {
		return object, err
	}
	return filled.MarshalJSON()
}

// Variables lists those that the object names. The required ones have no default.
func Variables(object []byte) (named, required []string) {
	text, _ := yaml.JSONToYAML(object)
	// Substitute reports a text that cannot be read.
	_, _ = envsubst.Eval(string(text), func(name string) (string, bool) {
		named = append(named, name)
		return "", true
	})
	slices.Sort(named)
	named = slices.Compact(named)
	for _, name := range named {
		if _, err := envsubst.Eval(string(text), func(other string) (string, bool) { return "", other != name }); err != nil {
			required = append(required, name)
		}
	}
	return named, required
}
