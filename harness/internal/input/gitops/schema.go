package gitops

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
)

// Schema is what a tool's API server holds a manifest to, by its apiVersion.
type Schema map[string]*jsonschema.Schema

// NewSchema takes the tool's own CRD.
func NewSchema(crd []byte) (Schema, error) {
	var written struct {
		Spec struct {
			Group    string
			Versions []struct {
				Name   string
				Schema struct{ OpenAPIV3Schema json.RawMessage }
			}
		}
	}
	if err := yaml.Unmarshal(crd, &written); err != nil {
		return nil, err
	}
	s := Schema{}
	for _, version := range written.Spec.Versions {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(version.Schema.OpenAPIV3Schema))
		if err != nil {
			return nil, err
		}
		refuseUnknownFields(document)
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("urn:crd", document); err != nil {
			return nil, err
		}
		if s[written.Spec.Group+"/"+version.Name], err = compiler.Compile("urn:crd"); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// refuseUnknownFields writes out what a structural schema implies.
func refuseUnknownFields(node any) {
	fields, isObject := node.(map[string]any)
	if !isObject {
		return
	}
	properties, hasProperties := fields["properties"].(map[string]any)
	if hasProperties && fields["x-kubernetes-preserve-unknown-fields"] != true {
		fields["additionalProperties"] = false
	}
	for _, below := range append(slices.Collect(maps.Values(properties)), fields["items"], fields["additionalProperties"]) {
		refuseUnknownFields(below)
	}
}

// Problems names each field that the schema refuses, and none of the values. It has none for a version that the tool no longer has.
func (s Schema) Problems(manifest []byte) (problems []string) {
	document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(manifest))
	fields, _ := document.(map[string]any)
	compiled := s[fmt.Sprint(fields["apiVersion"])]
	if compiled == nil {
		return nil
	}
	delete(fields, "status")
	dropNulls(fields)
	if refusal := new(jsonschema.ValidationError); errors.As(compiled.Validate(fields), &refusal) {
		problems = describe(refusal)
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// dropNulls does what the API server does before it validates.
func dropNulls(node any) {
	switch typed := node.(type) {
	case map[string]any:
		for key, value := range typed {
			if dropNulls(value); value == nil {
				delete(typed, key)
			}
		}
	case []any:
		for _, item := range typed {
			dropNulls(item)
		}
	}
}

func describe(refusal *jsonschema.ValidationError) (problems []string) {
	for _, cause := range refusal.Causes {
		problems = append(problems, describe(cause)...)
	}
	if len(problems) > 0 {
		return problems
	}
	field := strings.Join(refusal.InstanceLocation, ".")
	switch what := refusal.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		return []string{fmt.Sprintf("%s has no field %s", cmp.Or(field, "it"), phrase.List(slices.Sorted(slices.Values(what.Properties))))}
	case *kind.Required:
		return []string{fmt.Sprintf("%s lacks %s", cmp.Or(field, "it"), phrase.List(what.Missing))}
	case *kind.Type:
		return []string{fmt.Sprintf("%s must be of the type %s", field, strings.Join(what.Want, " or "))}
	case *kind.Enum:
		return []string{fmt.Sprintf("%s must be one of %v", field, what.Want)}
	case *kind.Pattern:
		return []string{fmt.Sprintf("%s must match %s", field, what.Want)}
	default:
		return []string{fmt.Sprintf("%s breaks its rule %s", field, strings.Join(what.KeywordPath(), "."))}
	}
}
