// Package probe looks at a chart's renderings for reasons to run it in further ways, and makes the scenarios that do.
package probe

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/podscript"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Study tells each of the scenario's documents what the renderings show of it. The scenario must have been rendered.
func Study(ctx context.Context, s *scenario.Scenario, renderers chart.Renderers) error {
	newest, first := s.Newest(), s.Steps[0]
	newer, err := studyStep(ctx, s, newest, renderers)
	if err != nil {
		return err
	}
	hasOlder := !first.RendersLike(newest)
	var older []chart.Document
	if hasOlder {
		if older, err = studyStep(ctx, s, first, renderers); err != nil {
			return err
		}
	}
	installed := chart.ByRef(older)
	inNewer, inOlder := byIdentity(newer), byIdentity(older)
	for i := range s.Documents {
		d := &s.Documents[i]
		current, isCurrent := inNewer[identityOf(*d)]
		if !isCurrent {
			d.Study = inOlder[identityOf(*d)].Study
			if d.Template != "" {
				d.Traits = append(slices.Clip(d.Traits), trace.Dropped)
			}
			continue
		}
		d.Study = current.Study
		if old, wasInstalled := installed[d.Ref]; wasInstalled {
			d.Earlier, d.Changes = &old.Object, old.Differences(current)
		} else if hasOlder {
			d.Traits = append(d.Traits, trace.Introduced)
		}
	}
	return nil
}

// identity tells apart the documents of one name, such as a hook and a plain object.
type identity struct {
	trace.Ref
	generateName, hook string
}

func identityOf(d chart.Document) identity { return identity{d.Ref, d.GenerateName, d.Hook()} }

func byIdentity(documents []chart.Document) map[identity]chart.Document {
	indexed := map[identity]chart.Document{}
	for _, d := range documents {
		indexed[identityOf(d)] = d
	}
	return indexed
}

// studyStep returns the studied documents of one step's chart.
func studyStep(ctx context.Context, s *scenario.Scenario, step scenario.Step, renderers chart.Renderers) ([]chart.Document, error) {
	again, err := renderAgain(ctx, s, step, renderers)
	if err != nil {
		return nil, err
	}
	documents := slices.Concat(step.Documents, step.OnlyOnUpgrade)
	all := newCompany(slices.Concat(chart.Plain(s.Finds(step), s.Home().Namespace), documents))
	onlyOnInstall := chart.ByRef(step.OnlyOnInstall)
	for i := range documents {
		d := &documents[i]
		d.Study = trace.Study{
			Traits:       ownTraits(*d, step),
			Nulls:        d.NullFields(),
			Keys:         d.Keys(),
			RepeatedKeys: d.RepeatedKeys(),
			ServedAs:     d.ServedAs(),
			Unsupplied:   all.unsupplied(*d),
			MayDelete:    all.mayDelete(*d),
			SelectedBy:   all.selectedBy(*d),
		}
		if all.mayWriteCRDs(*d) {
			d.Traits = append(d.Traits, trace.MayWriteCRDs)
		}
		_, once := onlyOnInstall[d.Ref]
		switch {
		case i >= len(step.Documents) && !slices.ContainsFunc(step.OnlyOnInstall, d.SamePlace):
			d.Traits = append(d.Traits, trace.UpgradeOnly)
		case i >= len(step.Documents), once && slices.ContainsFunc(step.OnlyOnUpgrade, d.SamePlace):
			d.Traits = append(d.Traits, trace.NamedByRevision)
		case once:
			d.Traits = append(d.Traits, trace.InstallOnly)
		}
		if i < len(step.Documents) {
			again.describe(d)
		}
	}
	return documents, nil
}

func ownTraits(d chart.Document, step scenario.Step) []trace.Trait {
	var traits []trace.Trait
	if step.Names.Calls("lookup") && step.Code.Of(d).Calls("lookup") {
		traits = append(traits, trace.LooksUp)
	}
	if facts := []string{"Revision", "IsInstall", "IsUpgrade"}; step.Names.Reads(facts...) && step.Code.Of(d).Reads(facts...) {
		traits = append(traits, trace.ReadsRevision)
	}
	if d.Kind == "Secret" && d.Content.Object["type"] == string(corev1.SecretTypeTLS) {
		traits = append(traits, trace.Certificate)
	}
	if d.IsOperated() {
		traits = append(traits, trace.Operated)
	}
	if ttl, _, _ := unstructured.NestedFieldNoCopy(d.Content.Object, "spec", "ttlSecondsAfterFinished"); d.Kind == "Job" && ttl != nil {
		traits = append(traits, trace.HasTTL)
	}
	if pod := kube.PodSpec(d.Content); pod != nil && d.Lasts() && podscript.ReadCrash(pod) == podscript.CrashesUnprobed {
		traits = append(traits, trace.CrashesUnprobed)
	}
	return traits
}
