package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// footprint is what a scenario's cells touch outside their own namespace.
type footprint struct {
	// shared are fixed cluster-scoped names and other namespaces. Cells that have one in common take turns.
	shared []trace.Ref
	// alone is true for a chart that changes, or looks at, the cluster as a whole.
	alone bool
	// crds is true for a chart with CRDs. Each change to one stalls Argo CD's cache for every cell, so such cells run apart from the rest.
	crds bool
	// usesOwnKinds is true if it has resources of those CRDs too.
	usesOwnKinds bool
	// settings stands for those of the user's own tool. An engine has one set of them at a time.
	settings string
}

func footprintOf(s *scenario.Scenario) footprint {
	f := footprint{settings: fmt.Sprint(settingsOf(s)), usesOwnKinds: usesOwnKinds(s.AllDocuments())}
	for _, step := range s.WithCompanions() {
		if s.IsUsers() {
			// Argo CD 2 claims objects by the release's name across the whole cluster.
			f.share(trace.Ref{Kind: "Namespace", Name: step.Release.Namespace})
			f.share(trace.Ref{Kind: "Namespace", Name: cmp.Or(step.Deployment.HelmRelease.Storage, step.Release.Namespace)})
			f.share(trace.Ref{Kind: "Application", Name: step.Release.Name})
			f.share(trace.Ref{Kind: "Application", Name: cmp.Or(step.Deployment.Application.Name, step.Release.Name)})
		}
	}
	for _, d := range s.AllDocuments() {
		ref := d.Ref
		if d.Namespace != "" {
			ref = trace.Ref{Kind: "Namespace", Name: d.Namespace}
		}
		f.share(ref)
		f.crds = f.crds || d.Kind == "CustomResourceDefinition"
		f.alone = f.alone || intercepts(d.Kind) || (d.Namespace == "" && d.Name == "")
	}
	if s.IsUsers() {
		f.alone = f.alone || !s.HasNeighbours || !keepsToItself(s)
		return f
	}
	// An engine cannot fill its cache while another cell's CRD is being removed, and one that has just started has no earlier try.
	f.alone = f.alone || s.ReadsAPIVersions() || s.Spec.JustStarted
	return f
}

func usesOwnKinds(documents []chart.Document) bool {
	defined := map[schema.GroupKind]bool{}
	for _, d := range documents {
		if kind, isCRD := d.Defines(); isCRD {
			defined[kind] = true
		}
	}
	return slices.ContainsFunc(documents, func(d chart.Document) bool { return defined[d.Content.GroupVersionKind().GroupKind()] })
}

// settingsOf takes a nil scenario too.
func settingsOf(s *scenario.Scenario) map[string]string {
	if s == nil {
		return nil
	}
	return s.Newest().Deployment.Application.Settings
}

func (f *footprint) share(ref trace.Ref) {
	if !strings.Contains(ref.Name+ref.Group, scenario.StandIn) && !slices.Contains(f.shared, ref) {
		f.shared = append(f.shared, ref)
	}
}

// intercepts is true for the kinds that make the API server treat requests for other objects differently.
func intercepts(kind string) bool {
	return kind == "APIService" || strings.HasSuffix(kind, "WebhookConfiguration") || strings.Contains(kind, "AdmissionPolicy")
}

// keepsToItself is true for a user's chart that can neither see another release nor change what happens to one.
// Of the cluster-scoped kinds, only RBAC's have no default, quota or order that reaches into other namespaces.
func keepsToItself(s *scenario.Scenario) bool {
	reaches := func(d chart.Document) bool {
		isContained := slices.Contains([]string{"Namespace", "ClusterRole", "ClusterRoleBinding"}, d.Kind) && !d.Is(trace.UnstableName)
		return d.IsCustom() || (d.Namespace == "" && !isContained)
	}
	// A change of tool stops the engines, and an aggregated role changes what a namespace's admin may do.
	isUsual := !s.NamesEngines() && s.Spec.Installer != spec.NamespaceAdmin
	return isUsual && !slices.ContainsFunc(s.AllDocuments(), reaches) && !s.LooksUp()
}

// bounds returns a cell's part of the cluster, and the namespaces that its chart uses but does not make.
func (j *job) bounds() (bounds record.Bounds, needed []string) {
	bounds = record.Bounds{
		Whole:      j.footprint.alone,
		Names:      map[trace.Ref]bool{},
		Namespaces: []string{j.namespace},
		KeepClaims: j.scenario.IsUsers(),
	}
	if !j.scenario.IsUsers() {
		bounds.Release = j.release
	}
	for _, ref := range j.footprint.shared {
		bounds.Names[ref] = true
	}
	use := func(namespace string) {
		if namespace != "" && !slices.Contains(bounds.Namespaces, namespace) {
			bounds.Namespaces = append(bounds.Namespaces, namespace)
		}
	}
	made := map[string]bool{}
	for _, d := range j.scenario.AllDocuments() {
		namespace := strings.ReplaceAll(d.Namespace, scenario.StandIn, j.release)
		if d.Kind == "Namespace" {
			namespace = strings.ReplaceAll(d.Name, scenario.StandIn, j.release)
			made[namespace] = true
		}
		use(namespace)
	}
	made[j.namespace] = j.makesHome(made[j.namespace])
	for _, step := range j.scenario.WithCompanions() {
		own := step.Deployment.HelmRelease
		use(step.Release.In(j.release).Namespace)
		// A HelmRelease lives in a namespace that is there already, and so does what is built beside a release.
		there := []string{own.Namespace}
		if own.Storage != step.Release.Namespace {
			there = append(there, own.Storage)
		}
		for _, d := range chart.Plain(step.Beside, step.Release.Namespace) {
			if there = append(there, d.Namespace); d.Kind == "Namespace" {
				there = append(there, d.Name)
			}
		}
		for _, namespace := range there {
			use(namespace)
			made[namespace] = false
		}
	}
	return bounds, slices.DeleteFunc(slices.Clone(bounds.Namespaces), func(namespace string) bool { return made[namespace] })
}

// makesHome is true if the release's namespace is left to the tool that the user's manifest is for, or to the chart under that tool.
func (j *job) makesHome(isRendered bool) bool {
	first := j.scenario.Steps[0]
	isDeployer := first.Deployment.Tool == j.cell.Column.Tool && !first.IsByOther(j.cell.Column)
	isAlone := len(j.scenario.Setup)+len(first.Companions) == 0 && j.scenario.Spec.Installer != spec.NamespaceAdmin
	return isDeployer && isAlone && (isRendered || first.Deployment.MakesNamespace)
}
