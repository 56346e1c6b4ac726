package charts

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// renderJob is all that Helm's library needs, in a form that can be sent to the worker.
type renderJob struct {
	Files      []chart.File
	Values     chart.Values
	Options    chartutil.ReleaseOptions
	Kubernetes string
	// MoreAPIs are the kinds that the setup's CRDs and the values add.
	MoreAPIs []string
	// OnlyParse, if set, is rendered text, and the whole job is to see that it can be parsed within the limits.
	OnlyParse map[string]string
}

func newRenderJob(c *chart.Chart, values chart.Values, release chart.Release) renderJob {
	return renderJob{
		Files:      c.Files,
		Values:     values,
		Kubernetes: release.Kubernetes,
		MoreAPIs:   slices.Concat(chart.CustomAPIs(release.Setup), values.APIVersions),
		Options: chartutil.ReleaseOptions{
			Name:      release.Name,
			Namespace: release.Namespace,
			Revision:  max(1, release.Revision),
			IsInstall: !release.IsUpgrade,
			IsUpgrade: release.IsUpgrade,
		},
	}
}

// output is a chart's text before and after rendering, by the names that Helm renders under.
type output struct {
	Sources, Files map[string]string
	// Marked is a second rendering, with LineMarks, of the templates that need one.
	Marked        map[string]string
	OutsideSchema bool
}

// render is Helm's library at work. Unlike `helm template` it keeps the objects that Helm drops for an unknown event.
func (job renderJob) render() (output, error) {
	parsed, tree, err := (&chart.Chart{Files: job.Files}).Load(job.Values)
	if err != nil {
		return output{}, err
	}
	capabilities, err := job.capabilities(parsed)
	if err != nil {
		return output{}, err
	}
	out := output{Sources: templateSources(parsed), OutsideSchema: hasOutsideSchema(parsed)}
	scope, err := chartutil.ToRenderValuesWithSchemaValidation(parsed, tree, job.Options, capabilities, out.OutsideSchema || job.Values.SkipSchema)
	if err != nil {
		return output{}, err
	}
	if out.Files, err = engine.Render(parsed, scope); err != nil {
		return output{}, err
	}
	if markAmbiguous(parsed) {
		// If the marks break the chart, the lines are guessed.
		out.Marked, _ = engine.Render(parsed, scope)
		maps.DeleteFunc(out.Marked, func(name, _ string) bool { return !isAmbiguous(out.Sources[name]) })
	}
	if job.Values.SkipCRDs {
		return out, nil
	}
	for _, crd := range parsed.CRDObjects() {
		out.Files[crd.Filename] = string(crd.File.Data)
	}
	return out, nil
}

// capabilities also refuses a chart that cannot be installed on such a cluster.
func (job renderJob) capabilities(parsed *helmchart.Chart) (*chartutil.Capabilities, error) {
	if kind := cmp.Or(parsed.Metadata.Type, "application"); kind != "application" {
		return nil, fmt.Errorf("%s charts are not installable", kind)
	}
	version, err := chartutil.ParseKubeVersion("v" + job.Kubernetes)
	if err != nil {
		return nil, err
	}
	if wanted := parsed.Metadata.KubeVersion; wanted != "" && !chartutil.IsCompatibleRange(wanted, version.String()) {
		return nil, fmt.Errorf("chart requires kubeVersion: %s which is incompatible with Kubernetes %s", wanted, version)
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(chart.ServedAPIs(), job.MoreAPIs, chart.CustomAPIs(chart.CrdsFolder(parsed)))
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
