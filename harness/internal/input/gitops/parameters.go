package gitops

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// valuesReader merges an Application's values as Argo CD's repo-server has Helm do: see helmTemplate in its reposerver/repository.
// It leaves the files in the Application, under new paths, so that Argo CD does its own merging.
type valuesReader struct {
	finder      *finder
	chart       located
	sources     []source
	environment map[string]string
	own         *spec.Application
	layers      charts.Layers
	// inputs lists the files that it has read.
	inputs []string
}

// environment is Argo CD's build environment. It is put in for every column alike, and no commit of the user's is checked out.
func environment(app application, namespace string, s source) map[string]string {
	revision := strings.Repeat("a", 40)
	return map[string]string{
		"$":                                 "$",
		"ARGOCD_APP_NAME":                   app.Metadata.Name,
		"ARGOCD_APP_PROJECT_NAME":           app.Spec.Project,
		"ARGOCD_APP_NAMESPACE":              namespace,
		"ARGOCD_APP_REVISION":               revision,
		"ARGOCD_APP_REVISION_SHORT":         revision[:7],
		"ARGOCD_APP_REVISION_SHORT_8":       revision[:8],
		"ARGOCD_APP_SOURCE_REPO_URL":        s.RepoURL,
		"ARGOCD_APP_SOURCE_PATH":            s.Path,
		"ARGOCD_APP_SOURCE_TARGET_REVISION": s.TargetRevision,
	}
}

func (r *valuesReader) expand(text string) string {
	return os.Expand(text, func(name string) string { return r.environment[name] })
}

// merge goes from the weakest to the strongest: the value files, then `valuesObject` or else `values`, the parameters, and the file parameters.
func (r *valuesReader) merge(ctx context.Context) (chart.Values, error) {
	helm := r.own.Helm
	names := helm.ValueFiles
	helm.ValueFiles = nil
	for i, name := range names {
		data, err := r.read(ctx, name)
		if errors.Is(err, fs.ErrNotExist) && helm.IgnoreMissingValueFiles {
			continue
		} else if err != nil {
			return chart.Values{}, err
		}
		if slices.Contains(names[:i], name) {
			// Argo CD gives Helm each file once.
			continue
		}
		r.layers.AddValues(name, data)
		helm.ValueFiles = append(helm.ValueFiles, r.keep(data))
	}
	if len(helm.ValuesObject) > 0 && string(helm.ValuesObject) != "null" {
		r.layers.AddValues("its valuesObject", helm.ValuesObject)
	} else {
		r.layers.AddValues("its `values`", []byte(helm.Values))
	}
	r.addParameters()
	for i, parameter := range helm.FileParameters {
		// Helm would take the rest of such a name for a further file of this machine's.
		if strings.ContainsAny(parameter.Name, "=,") {
			return chart.Values{}, fmt.Errorf("the name of the file parameter %q has a comma or an equals sign", parameter.Name)
		}
		data, err := r.read(ctx, parameter.Path)
		if err != nil {
			return chart.Values{}, err
		}
		r.layers.Flags.FileValues = append(r.layers.Flags.FileValues, parameter.Name+"="+r.layers.Add(parameter.Path, data))
		helm.FileParameters[i].Path = r.keep(data)
	}
	values, err := r.layers.Merge()
	values.SkipCRDs, values.SkipSchema, values.APIVersions = helm.SkipCRDs, helm.SkipSchemaValidation, helm.APIVersions
	return values, err
}

// keep returns the file's new path, from the chart's folder.
func (r *valuesReader) keep(data []byte) string {
	r.own.Files = append(r.own.Files, data)
	return "../" + spec.InputFile(len(r.own.Files)-1)
}

var comma = regexp.MustCompile(`\\?,`)

func (r *valuesReader) addParameters() {
	flags := &r.layers.Flags
	for i, parameter := range r.own.Helm.Parameters {
		value := r.expand(parameter.Value)
		r.own.Helm.Parameters[i].Value = strings.ReplaceAll(value, "$", "$$")
		// To Argo CD a comma is a part of the value, unless the whole is a list in braces.
		if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") {
			value = comma.ReplaceAllLiteralString(value, `\,`)
		}
		if parameter.ForceString {
			flags.StringValues = append(flags.StringValues, parameter.Name+"="+value)
		} else {
			flags.Values = append(flags.Values, parameter.Name+"="+value)
		}
	}
}

// read takes a path from the chart's folder, from the top of its repository, or from that of the source which a $ref names.
func (r *valuesReader) read(ctx context.Context, name string) ([]byte, error) {
	if strings.ContainsAny(name, "*?[") && !strings.Contains(name, "://") {
		return nil, notChecked("its value file %s is a pattern", name)
	}
	first, rest, _ := strings.Cut(name, "/")
	if at := slices.IndexFunc(r.sources, func(s source) bool { return s.Ref != "" && "$"+s.Ref == first }); at >= 0 {
		root, err := r.finder.repository(ctx, r.sources[at].RepoURL, r.sources[at].TargetRevision)
		if err != nil {
			return nil, err
		}
		file, err := inside(".", r.expand(rest))
		if err != nil {
			return nil, err
		}
		r.inputs = append(r.inputs, root.linked(file))
		return root.read(file)
	}
	switch {
	case strings.Contains(name, "://"):
		return nil, notChecked("its value file %s would have to be fetched, or needs a plugin of Helm's", redact.URL(name))
	case strings.HasPrefix(first, "$") && !strings.Contains(first, "ARGOCD_"):
		return nil, fmt.Errorf("the value file %s starts with %s, and no source has that `ref`", name, first)
	}
	file, err := inside(r.chart.dir, r.expand(name))
	if err != nil {
		return nil, err
	}
	r.inputs = append(r.inputs, r.chart.shown([]string{file})...)
	return r.chart.read(file)
}
