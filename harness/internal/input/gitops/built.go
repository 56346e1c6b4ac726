package gitops

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// built is the objects of an Application that come from no chart which Argo CD could be handed.
// Argo CD reads hooks and waves alike from every kind of source, so it gets them as templates that render to themselves.
type built struct {
	origin string
	// objects are from one build, and again from a second.
	objects, again []*manifest
	// files lists the manifests that were read, inputs the other files, and texts the values that went into charts.
	files, inputs, texts []string
	// unfetched stands for the charts that were not rendered.
	unfetched string
}

func (b *built) add(objects, again []*manifest) {
	if len(again) != len(objects) {
		again = objects
	}
	b.objects = append(b.objects, objects...)
	b.again = append(b.again, again...)
}

func (b *built) withoutChart(app application) (*Loaded, error) {
	if len(b.objects) == 0 {
		return nil, hasNoChart("its source %s has no objects", b.origin)
	}
	metadata := chart.File{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: objects\nversion: 0.0.0\n"), Added: true}
	// Nothing reads the name, and Helm's must be shorter than an Application's may be.
	name := strings.TrimRight(app.Metadata.Name[:min(len(app.Metadata.Name), 53)], "-.")
	loaded := &Loaded{Release: name, Namespace: app.namespace(), Chart: &chart.Chart{Origin: b.origin, Files: []chart.File{metadata}}, objects: b.objects}
	loaded.Deployment.Application.Helm = &spec.HelmSource{ReleaseName: name}
	return loaded, nil
}

func (b *built) addTo(loaded *Loaded) error {
	loaded.manifestFiles = b.files
	loaded.Inputs = slices.Concat(loaded.Inputs, b.files, b.inputs)
	loaded.Values.Texts = append(loaded.Values.Texts, b.texts...)
	loaded.Remote += b.unfetched
	for i, m := range b.objects {
		text, err := asTemplate(m.json, b.again[i].json)
		if err != nil {
			return fmt.Errorf("%s: %w", m.place, err)
		}
		file := chart.File{Name: fmt.Sprintf("templates/built/%05d.yaml", i), Data: text, Added: true}
		file.StandsFor.File, _ = filepath.Rel(loaded.Chart.Origin, m.file)
		file.StandsFor.Line = m.line
		loaded.Chart.Files = append(loaded.Chart.Files, file)
	}
	return nil
}

// The marks of a text that is new in each rendering.
const (
	variedText  = "hookdiff-varied-text"
	variedBytes = "hookdiff-varied-bytes"
)

var toTemplate = strings.NewReplacer(
	"{{", `{{ "{{" }}`,
	variedText, `{{ randAlpha 16 | lower }}`,
	variedBytes, `{{ randAlpha 16 | b64enc }}`,
)

// asTemplate renders to the object. A text in which its two builds differ is new in each rendering, as it is in the real source.
func asTemplate(object, again []byte) ([]byte, error) {
	if !bytes.Equal(object, again) {
		var one, other unstructured.Unstructured
		if err := errors.Join(one.UnmarshalJSON(object), other.UnmarshalJSON(again)); err != nil {
			return nil, err
		}
		markVaried(one.Object, other.Object, false)
		var err error
		if object, err = one.MarshalJSON(); err != nil {
			return nil, err
		}
	}
	text, err := yaml.JSONToYAML(object)
	return []byte(toTemplate.Replace(string(text))), err
}

// markVaried walks two of Kubernetes' unstructured objects, and returns the first with the marks in it.
func markVaried(one, other any, isEncoded bool) any {
	switch typed := one.(type) {
	case map[string]any:
		others, _ := other.(map[string]any)
		for key, value := range typed {
			typed[key] = markVaried(value, others[key], isEncoded || key == "data" || key == "caBundle")
		}
	case []any:
		others, _ := other.([]any)
		for i := range min(len(typed), len(others)) {
			typed[i] = markVaried(typed[i], others[i], isEncoded)
		}
	case string:
		if one != other && isEncoded {
			return variedBytes
		} else if one != other {
			return variedText
		}
	}
	return one
}
