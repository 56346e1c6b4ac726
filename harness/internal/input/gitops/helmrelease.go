package gitops

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// helmRelease is what is read of Flux's.
type helmRelease struct {
	Spec struct {
		Chart                                          *struct{ Spec chartTemplate }
		ChartRef                                       *reference
		ReleaseName, TargetNamespace, StorageNamespace string
		ServiceAccountName                             string
		Values, KubeConfig                             json.RawMessage
		ValuesFrom                                     []valuesReference
		DependsOn                                      []reference
		Suspend                                        bool
		Install                                        struct {
			CRDs                                     string
			CreateNamespace, DisableSchemaValidation bool
		}
	}
}

// chartTemplate is the spec of a HelmChart.
type chartTemplate struct {
	Chart, Version           string
	SourceRef                reference
	ReconcileStrategy        string
	ValuesFiles              []string
	IgnoreMissingValuesFiles bool
}

func (f *finder) helmRelease(m *manifest) *Release {
	release := m.row()
	release.Tool = trace.Flux.Name
	release.load = func(ctx context.Context, how charts.Source) (*Loaded, error) { return f.loadHelmRelease(ctx, how, m) }
	return release
}

func (f *finder) loadHelmRelease(ctx context.Context, how charts.Source, m *manifest) (*Loaded, error) {
	var release helmRelease
	if err := cmp.Or(m.decode(&release), f.checkSubstitution(m)); err != nil {
		return nil, err
	}
	own, home := release.Spec, cmp.Or(m.namespace, metav1.NamespaceDefault)
	loaded := &Loaded{Release: cmp.Or(own.ReleaseName, defaultReleaseName(own.TargetNamespace, m.name)), Namespace: cmp.Or(own.TargetNamespace, home)}
	loaded.Deployment = spec.Deployment{
		Tool:           trace.Flux.Name,
		MakesNamespace: own.Install.CreateNamespace,
		HelmRelease: spec.HelmRelease{
			Name:           m.name,
			Namespace:      home,
			Storage:        cmp.Or(own.StorageNamespace, home),
			ServiceAccount: own.ServiceAccountName,
			Spec:           m.spec(),
		},
	}
	if own.Suspend {
		loaded.Notes = []string{"it is suspended, so this is what Flux does once it is resumed"}
	}
	err := f.fluxValues(m, own.ValuesFrom, own.Values, loaded)
	if err != nil {
		return nil, err
	}
	loaded.Values.SkipCRDs, loaded.Values.SkipSchema = own.Install.CRDs == "Skip", own.Install.DisableSchemaValidation
	var found located
	switch {
	case own.ChartRef != nil:
		found, err = f.referredChart(ctx, how, m, *own.ChartRef)
	case own.Chart != nil && own.Chart.Spec.Chart != "" && own.Chart.Spec.SourceRef.Name != "":
		found, err = f.templatedChart(ctx, how, m, own.Chart.Spec)
	default:
		err = notChecked("it names no chart and source, as a patch for another HelmRelease does")
	}
	if err != nil {
		return nil, err
	}
	loaded.Chart, loaded.Remote = found.Chart, found.remote
	loaded.Inputs = append(slices.Concat(loaded.Inputs, found.inputs), found.Origin)
	return loaded, nil
}

func (m *manifest) spec() json.RawMessage { return read[struct{ Spec json.RawMessage }](m).Spec }

func (f *finder) referredChart(ctx context.Context, how charts.Source, from *manifest, ref reference) (located, error) {
	if ref.Kind == "HelmChart" {
		var helmChart struct{ Spec chartTemplate }
		m, err := f.resolve(from, ref, &helmChart)
		if err != nil {
			return located{}, err
		}
		if m.unit == nil {
			m = from
		}
		return f.templatedChart(ctx, how, m, helmChart.Spec)
	}
	var s fluxSource
	m, err := f.resolve(from, ref, &s)
	if err != nil {
		return located{}, err
	}
	how.PlainHTTP = how.PlainHTTP || s.Spec.Insecure
	repository, name := path.Split(s.Spec.URL)
	version := cmp.Or(s.Spec.Ref.SemVer, s.Spec.Ref.Tag, "latest")
	if s.Spec.Ref.Digest != "" {
		name, version = name+"@"+s.Spec.Ref.Digest, ""
	}
	found, err := f.remoteChart(ctx, how, strings.TrimSuffix(repository, "/"), name, version)
	if err != nil {
		return found, err
	}
	found.inputs = []string{m.file}
	// helm-controller puts the artifact's digest into the chart's version.
	return found, found.setBuild(found.digest())
}

func (f *finder) templatedChart(ctx context.Context, how charts.Source, from *manifest, template chartTemplate) (found located, err error) {
	var build []string
	if template.SourceRef.Kind == "HelmRepository" {
		var s fluxSource
		if _, err := f.resolve(from, template.SourceRef, &s); err != nil {
			return found, err
		}
		how.PlainHTTP = how.PlainHTTP || s.Spec.Insecure
		found, err = f.remoteChart(ctx, how, s.Spec.URL, template.Chart, template.Version)
	} else {
		var root folder
		if root, _, err = f.sourceFolder(ctx, from, template.SourceRef); err == nil {
			found, err = f.gitChart(ctx, how, root, template.Chart)
		}
		if err == nil && template.ReconcileStrategy == "Revision" {
			build = append(build, found.digest())
		}
	}
	if err != nil {
		return found, err
	}
	for _, m := range f.lookUp(from, template.SourceRef) {
		found.inputs = append(found.inputs, m.file)
	}
	if len(template.ValuesFiles) > 0 {
		// source-controller adds the HelmChart's generation.
		build = append(build, "1")
		found.inputs = append(found.inputs, found.shown(template.ValuesFiles)...)
		err = replaceDefaults(found, template)
	}
	return found, cmp.Or(err, found.setBuild(strings.Join(build, ".")))
}

// digest stands for that of the chart's artifact or commit. Like those, it has twelve digits, and changes with the chart.
func (l located) digest() string {
	sum := sha256.New()
	for _, file := range l.Files {
		sum.Write(file.Data)
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}

// setBuild gives the chart's version that text after its plus sign, unless the text is "".
func (l located) setBuild(text string) error {
	if text == "" || l.unfetched {
		return nil
	}
	version, _, _ := strings.Cut(strings.TrimPrefix(l.Head().Version, "v"), "+")
	metadata, err := yaml.YAMLToJSON(textfile.WithoutBOM(l.File("Chart.yaml")))
	if err == nil {
		metadata, err = jsonpatch.MergePatch(metadata, fmt.Appendf(nil, `{"version":%q}`, version+"+"+text))
	}
	if err != nil {
		return fmt.Errorf("%s: its Chart.yaml cannot be read", l.Origin)
	}
	l.Files[slices.IndexFunc(l.Files, func(file chart.File) bool { return file.Name == "Chart.yaml" })] = chart.File{Name: "Chart.yaml", Data: metadata, Added: true}
	return nil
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
