package gitops

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	k8slabels "k8s.io/apimachinery/pkg/labels"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// kustomization is what is read of Flux's.
type kustomization struct {
	Spec struct {
		Path           string
		SourceRef      reference
		Prune, Suspend bool
		DeletionPolicy string
		DependsOn      []reference
		Wait           bool
		HealthChecks   []reference
		KubeConfig     json.RawMessage
		CommonMetadata struct{ Labels, Annotations map[string]string }
		PostBuild      *struct {
			Substitute     map[string]string
			SubstituteFrom []valuesReference
		}
	}
}

// hasItsInputs is false while another Kustomization may yet bring its source or its variables.
func (f *finder) hasItsInputs(m *manifest) bool {
	own := read[kustomization](m).Spec
	if own.SourceRef.Name != bootstrapSource && len(f.lookUp(m, own.SourceRef)) == 0 {
		return false
	}
	return own.PostBuild == nil || !slices.ContainsFunc(own.PostBuild.SubstituteFrom, func(ref valuesReference) bool {
		return len(f.lookUp(m, reference{Kind: ref.Kind, Name: ref.Name})) == 0
	})
}

// buildKustomization gives a row to one that cannot be built, and to one that applies objects and no release.
func (f *finder) buildKustomization(ctx context.Context, m *manifest) {
	built, err := f.applied(ctx, m)
	f.noteRead(m.seed, true, built.inputs...)
	if err != nil {
		f.listFailed(m, err)
		return
	}
	built.unit.root, built.unit.owner = m.unit.root, m
	sum := sha256.New()
	for _, object := range built.objects {
		f.add(object, &built.unit, m.seed)
		sum.Write(object.json)
	}
	for _, entry := range built.remote {
		f.list(m.row(), unmappedBase(entry)).fingerprint = entry
	}
	isOwnWork := func(object *manifest) bool { return !IsForTool(object.GroupKind) }
	if !slices.ContainsFunc(built.objects, (*manifest).deploys) && slices.ContainsFunc(built.objects, isOwnWork) {
		f.list(m.row(), hasNoChart("this Kustomization applies no release, and Flux runs no hooks in plain objects")).fingerprint = string(sum.Sum(nil))
	}
}

// applied returns what kustomize-controller would apply for it.
func (f *finder) applied(ctx context.Context, m *manifest) (built kustomized, err error) {
	var own kustomization
	if err := m.decode(&own); err != nil {
		return built, err
	}
	root, err := f.artifact(ctx, m, own.Spec.SourceRef)
	if err != nil {
		return built, err
	}
	dir, err := inside(".", own.Spec.Path)
	if err != nil {
		return built, err
	}
	if !root.has(dir) {
		return built, fmt.Errorf("there is no %s", root.show(dir))
	}
	if built, err = f.kustomize(ctx, root, kustomize.Job{Dir: dir, Flux: m.json}); err == nil {
		err = f.postBuild(ctx, m, own, built.objects)
	}
	if err != nil {
		// Its row stands for all in the folder.
		built.inputs = append(built.inputs, root.show(dir))
	}
	return built, err
}

func (f *finder) postBuild(ctx context.Context, m *manifest, own kustomization, objects []*manifest) error {
	known, err := f.variablesOf(m, own)
	if err != nil {
		return err
	}
	for i, object := range objects {
		text, placeholders, err := known.fillIn(ctx, object.json)
		if err != nil {
			return fmt.Errorf("filling in the variables of %s: %s", object.place, redact.ParserError(err.Error()))
		}
		if common := own.Spec.CommonMetadata; len(common.Labels)+len(common.Annotations) > 0 {
			if text, err = withMetadata(text, common.Labels, common.Annotations); err != nil {
				return err
			}
		}
		objects[i] = newManifest(object.place, object.GroupKind, text)
		objects[i].placeholders = placeholders
	}
	return nil
}

func withMetadata(text []byte, labels, annotations map[string]string) ([]byte, error) {
	var object unstructured.Unstructured
	if err := object.UnmarshalJSON(text); err != nil {
		return nil, err
	}
	object.SetLabels(k8slabels.Merge(object.GetLabels(), labels))
	object.SetAnnotations(k8slabels.Merge(object.GetAnnotations(), annotations))
	return object.MarshalJSON()
}
