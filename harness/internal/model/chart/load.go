package chart

import (
	"bytes"
	"fmt"
	"slices"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// MissingDependencies goes by name alone, as Helm's own check does.
func MissingDependencies(parsed *helmchart.Chart) []string {
	var missing []string
	for _, dependency := range parsed.Metadata.Dependencies {
		if !slices.ContainsFunc(parsed.Dependencies(), func(sub *helmchart.Chart) bool { return sub.Name() == dependency.Name }) {
			missing = append(missing, dependency.Name)
		}
	}
	return missing
}

// Load returns the chart with the subcharts that the values switch on, and those values. It runs no template.
func (c *Chart) Load(values Values) (*helmchart.Chart, map[string]any, error) {
	parsed, err := c.Parse()
	if err != nil {
		return nil, nil, err
	}
	if missing := MissingDependencies(parsed); len(missing) > 0 {
		return nil, nil, fmt.Errorf("found in Chart.yaml, but missing in charts/ directory: %s", missing[0])
	}
	tree, err := values.tree()
	if err != nil {
		return nil, nil, err
	}
	return parsed, tree, chartutil.ProcessDependenciesWithMerge(parsed, tree)
}

// CrdsFolder returns the objects of crds/, which Helm installs before it renders.
func CrdsFolder(parsed *helmchart.Chart) []*unstructured.Unstructured {
	var objects []*unstructured.Unstructured
	for _, file := range parsed.CRDObjects() {
		// A file that does not parse is reported with the documents.
		crds, _ := kube.Decode(bytes.NewReader(file.File.Data))
		objects = append(objects, crds...)
	}
	return objects
}

// CRDs returns the objects of the crds/ folders that the values switch on.
func (c *Chart) CRDs(values Values) []*unstructured.Unstructured {
	parsed, _, err := c.Load(values)
	if err != nil {
		return nil
	}
	return CrdsFolder(parsed)
}
