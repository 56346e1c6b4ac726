package gitops

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// helmRelease is what is read of Flux's.
type helmRelease struct {
	Spec struct {
		spec.HelmRelease
		Chart           *struct{ Spec chartTemplate }
		ChartRef        *reference
		ReleaseName     string
		TargetNamespace string
		Values          json.RawMessage
		ValuesFrom      []valuesReference
		Test            struct{ Enable bool }
	}
}

// chartTemplate is the spec of a HelmChart.
type chartTemplate struct {
	Chart, Version           string
	SourceRef                reference
	ValuesFiles              []string
	IgnoreMissingValuesFiles bool
}

type reference struct{ Kind, Namespace, Name string }

// fluxSource is what is read of a HelmRepository, a GitRepository or an OCIRepository.
type fluxSource struct {
	Spec struct {
		URL      string
		Insecure bool
		Ref      struct{ Tag, SemVer, Digest string }
	}
}

func (f *finder) helmRelease(m manifest) Release {
	load := func(ctx context.Context, how loading) (*Loaded, error) { return f.loadHelmRelease(ctx, how, m) }
	return Release{Name: m.title(), File: m.file, Line: m.line, Tool: trace.Flux.Name, declared: m.json, load: load}
}

func (f *finder) loadHelmRelease(ctx context.Context, how loading, m manifest) (*Loaded, error) {
	var release helmRelease
	if err := cmp.Or(m.decode(&release), f.checkSubstitution(m)); err != nil {
		return nil, err
	}
	own := release.Spec
	values, err := f.fluxValues(m, own.ValuesFrom, own.Values)
	if err != nil {
		return nil, err
	}
	var found located
	switch {
	case own.ChartRef != nil:
		found, err = f.referredChart(ctx, how, m, *own.ChartRef)
	case own.Chart != nil && own.Chart.Spec.Chart != "" && own.Chart.Spec.SourceRef.Name != "":
		found, err = f.templatedChart(ctx, how, m, own.Chart.Spec)
	default:
		err = notChecked("it names no chart and source, as a patch for another HelmRelease does")
	}
	values.SkipCRDs = own.Install.CRDs == "Skip" || (own.Install.CRDs == "" && own.Install.SkipCRDs)
	values.SkipSchema = own.Install.DisableSchemaValidation
	return &Loaded{
		Release:    cmp.Or(own.ReleaseName, defaultReleaseName(own.TargetNamespace, m.name)),
		Namespace:  cmp.Or(own.TargetNamespace, m.namespace, metav1.NamespaceDefault),
		Chart:      found.Chart,
		Remote:     found.remote,
		Values:     values,
		Deployment: spec.Deployment{HelmRelease: own.HelmRelease},
		Notes:      f.fluxNotes(m, release, values),
	}, err
}

func (f *finder) fluxNotes(m manifest, release helmRelease, values chart.Values) (notes []string) {
	for _, ref := range release.Spec.ValuesFrom {
		if len(f.lookUp(m, reference{Kind: ref.Kind, Name: ref.Name})) == 0 {
			notes = append(notes, fmt.Sprintf("it is checked without its optional %s %s, which is not in the input", ref.Kind, ref.Name))
		}
	}
	if len(values.Integers) > 0 {
		notes = append(notes, "Flux gets the whole numbers of a targetPath as inline values, which Helm reads as floats")
	}
	if release.Spec.Test.Enable {
		notes = append(notes, "its tests run only in a `test` step")
	}
	return notes
}

// defaultReleaseName is Flux's, which it shortens with a hash to fit Helm's limit.
func defaultReleaseName(targetNamespace, name string) string {
	if targetNamespace != "" {
		name = targetNamespace + "-" + name
	}
	if len(name) <= 53 {
		return name
	}
	return fmt.Sprintf("%s-%x", name[:40], sha256.Sum256([]byte(name)))[:53]
}

var variable = regexp.MustCompile(`(?:^|[^$])(\$\{\w+)`)

// checkSubstitution is for a manifest that reaches the cluster only once a Kustomization has filled it in.
func (f *finder) checkSubstitution(m manifest) error {
	match := variable.FindSubmatch(m.json)
	if match == nil || !f.substitutes() {
		return nil
	}
	return notChecked("%s %s has variables such as %s}, which a Kustomization fills in on the cluster", m.kind, m.name, match[1])
}

// hasSubstitution looks beyond the paths too, since the Kustomization is usually in a folder of the cluster's.
func (f *finder) hasSubstitution(ctx context.Context) bool {
	inInput := slices.ContainsFunc(f.manifests, func(m manifest) bool {
		return m.kind == "Kustomization" && bytes.Contains(m.json, []byte(`"postBuild"`))
	})
	if inInput || f.Checkout == "" {
		return inInput
	}
	_, err := git(ctx, f.Checkout, nil, "grep", "--quiet", "--untracked", "postBuild:", "--", "*.yaml", "*.yml")
	return err == nil
}

func (f *finder) referredChart(ctx context.Context, how loading, from manifest, ref reference) (located, error) {
	if ref.Kind == "HelmChart" {
		var helmChart struct{ Spec chartTemplate }
		m, err := f.resolve(from, ref, &helmChart)
		if err != nil {
			return located{}, err
		}
		return f.templatedChart(ctx, how, m, helmChart.Spec)
	}
	var s fluxSource
	if _, err := f.resolve(from, ref, &s); err != nil {
		return located{}, err
	}
	how.source.PlainHTTP = how.source.PlainHTTP || s.Spec.Insecure
	repository, name := path.Split(s.Spec.URL)
	version := cmp.Or(s.Spec.Ref.SemVer, s.Spec.Ref.Tag, "latest")
	if s.Spec.Ref.Digest != "" {
		name, version = name+"@"+s.Spec.Ref.Digest, ""
	}
	return f.remoteChart(ctx, how, strings.TrimSuffix(repository, "/"), name, version)
}

func (f *finder) templatedChart(ctx context.Context, how loading, from manifest, template chartTemplate) (found located, err error) {
	var s fluxSource
	if _, err := f.resolve(from, template.SourceRef, &s); err != nil {
		return found, err
	}
	if template.SourceRef.Kind == "GitRepository" {
		found, err = f.gitChart(ctx, how, s.Spec.URL, template.Chart)
	} else {
		how.source.PlainHTTP = how.source.PlainHTTP || s.Spec.Insecure
		found, err = f.remoteChart(ctx, how, s.Spec.URL, template.Chart, template.Version)
	}
	if err != nil || len(template.ValuesFiles) == 0 {
		return found, err
	}
	return found, replaceDefaults(found, template)
}

// replaceDefaults does what Flux's source-controller does with valuesFiles: they take the place of the chart's values.yaml.
func replaceDefaults(found located, template chartTemplate) error {
	var layers charts.Layers
	for _, name := range template.ValuesFiles {
		file, err := inside(".", name)
		if err != nil {
			return err
		}
		data, err := found.read(file)
		if err != nil && (!template.IgnoreMissingValuesFiles || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		layers.AddValues(name, data)
	}
	merged, err := layers.Merge()
	others := slices.DeleteFunc(found.Files, func(file chart.File) bool { return file.Name == "values.yaml" })
	found.Files = append(others, chart.File{Name: "values.yaml", Data: merged.FirstDocument(), Added: true})
	return err
}
