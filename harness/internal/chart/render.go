package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

// Release is what a chart is rendered for.
type Release struct {
	Name, Namespace string
	Kubernetes      string
	Revision        int
	IsUpgrade       bool
	// CRDs may hold any objects. The kinds of the CRDs among them count as served.
	CRDs []*unstructured.Unstructured
}

// Rendering is what a chart declares.
type Rendering struct {
	// APIVersion is the chart's own: v1 or v2.
	APIVersion string
	Documents  []Document
	// OutsideSchema is true if a values schema refers to a URL or file. Helm would follow it, so such a schema is not checked.
	OutsideSchema bool
}

// Render renders with Helm's library. Unlike `helm template` it keeps the objects that Helm drops for an unknown event.
func (c *Chart) Render(values Values, release Release) (*Rendering, error) {
	rendering, err := c.render(values, release)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Origin, err)
	}
	return rendering, nil
}

func (c *Chart) render(values Values, release Release) (*Rendering, error) {
	parsed, err := c.parse()
	if err != nil {
		return nil, err
	}
	tree, err := values.tree()
	if err != nil {
		return nil, err
	}
	capabilities, err := checkInstallable(parsed, release)
	if err != nil {
		return nil, err
	}
	if err := chartutil.ProcessDependenciesWithMerge(parsed, tree); err != nil {
		return nil, err
	}
	rendering := &Rendering{APIVersion: parsed.Metadata.APIVersion, OutsideSchema: hasOutsideSchema(parsed)}
	options := chartutil.ReleaseOptions{Name: release.Name, Namespace: release.Namespace, Revision: max(1, release.Revision), IsInstall: !release.IsUpgrade, IsUpgrade: release.IsUpgrade}
	scope, err := chartutil.ToRenderValuesWithSchemaValidation(parsed, tree, options, capabilities, rendering.OutsideSchema)
	if err != nil {
		return nil, err
	}
	files, err := engine.Render(parsed, scope)
	if err != nil {
		return nil, err
	}
	for _, crd := range parsed.CRDObjects() {
		files[crd.Filename] = string(crd.File.Data)
	}
	sources := templateSources(parsed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		documents, err := readDocuments(name, files[name], sources[name], MaxObjects-len(rendering.Documents))
		if err != nil {
			return nil, err
		}
		rendering.Documents = append(rendering.Documents, documents...)
	}
	placeDocuments(rendering.Documents, release.Namespace)
	return rendering, nil
}

func checkInstallable(parsed *helmchart.Chart, release Release) (*chartutil.Capabilities, error) {
	if kind := cmp.Or(parsed.Metadata.Type, "application"); kind != "application" {
		return nil, fmt.Errorf("%s charts are not installable", kind)
	}
	for _, dependency := range parsed.Metadata.Dependencies {
		if !slices.ContainsFunc(parsed.Dependencies(), func(sub *helmchart.Chart) bool { return sub.Name() == dependency.Name }) {
			return nil, fmt.Errorf("found in Chart.yaml, but missing in charts/ directory: %s", dependency.Name)
		}
	}
	version, err := chartutil.ParseKubeVersion("v" + release.Kubernetes)
	if err != nil {
		return nil, err
	}
	if wanted := parsed.Metadata.KubeVersion; wanted != "" && !chartutil.IsCompatibleRange(wanted, version.String()) {
		return nil, fmt.Errorf("chart requires kubeVersion: %s which is incompatible with Kubernetes %s", wanted, version)
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	capabilities.KubeVersion, capabilities.APIVersions = *version, slices.Concat(servedAPIs(), customAPIs(release.CRDs))
	for _, file := range parsed.CRDObjects() {
		// A file that does not parse is reported with the documents.
		crds, _ := kube.Decode(bytes.NewReader(file.File.Data))
		capabilities.APIVersions = append(capabilities.APIVersions, customAPIs(crds)...)
	}
	return capabilities, nil
}

var outsideReference = regexp.MustCompile(`"\$(ref|dynamicRef|recursiveRef)"\s*:\s*"[^#"]|"\$schema"\s*:\s*"(?:[^h"]|https?://(?:[^j]|j[^s]))`)

func hasOutsideSchema(c *helmchart.Chart) bool {
	return outsideReference.Match(c.Schema) || bytes.Contains(c.Schema, []byte(`\u0024`)) || slices.ContainsFunc(c.Dependencies(), hasOutsideSchema)
}

// templateSources maps the names that Helm renders under to the templates' text.
func templateSources(c *helmchart.Chart) map[string]string {
	sources := map[string]string{}
	for _, template := range c.Templates {
		sources[path.Join(c.ChartFullPath(), template.Name)] = string(template.Data)
	}
	for _, sub := range c.Dependencies() {
		maps.Copy(sources, templateSources(sub))
	}
	return sources
}
