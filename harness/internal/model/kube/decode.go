package kube

import (
	"errors"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// Decode reads a stream of YAML or JSON objects, and opens Lists.
func Decode(manifest io.Reader) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(manifest, 4096)
	for document := 1; ; document++ {
		object := new(unstructured.Unstructured)
		err := decoder.Decode(&object.Object)
		switch {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, fmt.Errorf("document %d: %w", document, err)
		case len(object.Object) == 0:
		case object.IsList():
			list, err := object.ToList()
			if err != nil {
				return nil, fmt.Errorf("document %d: %w", document, err)
			}
			for i := range list.Items {
				objects = append(objects, &list.Items[i])
			}
		case object.GetKind() == "" || object.GetAPIVersion() == "" || object.GetName() == "":
			return nil, fmt.Errorf("document %d lacks apiVersion, kind or metadata.name", document)
		default:
			objects = append(objects, object)
		}
	}
}
