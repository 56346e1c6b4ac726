package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// footprint is what a scenario's cells touch outside their own namespace.
type footprint struct {
	// shared are fixed cluster-scoped names and other namespaces. Cells that have one in common take turns.
	shared []trace.Ref
	// alone is true for a chart that changes, or looks at, the cluster as a whole.
	alone bool
	// crds is true for a chart with CRDs. Each change to one stalls Argo CD's cache for every cell, so such cells run apart from the rest.
	crds bool
}

func footprintOf(s *scenario.Scenario) footprint {
	var f footprint
	if s.Policy.FixedNames {
		// Argo CD 2 claims objects by the release's name across the whole cluster.
		f.shared = []trace.Ref{{Kind: "Namespace", Name: s.Namespace}, {Kind: "Application", Name: s.Release}}
		f.shared = append(f.shared, trace.Ref{Kind: "Application", Name: cmp.Or(s.Steps[0].Deployment.Application.Name, s.Release)})
	}
	for _, d := range s.Documents {
		ref := d.Ref
		if d.Namespace != "" {
			ref = trace.Ref{Kind: "Namespace", Name: d.Namespace}
		}
		if !strings.Contains(ref.Name, scenario.StandIn) && !slices.Contains(f.shared, ref) {
			f.shared = append(f.shared, ref)
		}
		f.crds = f.crds || d.Kind == "CustomResourceDefinition"
		f.alone = f.alone || intercepts(d.Kind) || (d.Namespace == "" && d.Name == "")
	}
	if s.Policy.OwnCluster {
		f.alone = f.alone || !s.Policy.Neighbours || !keepsToItself(s)
		return f
	}
	f.alone = f.alone || s.ReadsAPIVersions()
	return f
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
	// An adopt stops the engines, and an aggregated role changes what a namespace's admin may do.
	isUsual := s.StepsByHelm() == 0 && s.Spec.Installer != spec.NamespaceAdmin
	return isUsual && !slices.ContainsFunc(s.Documents, reaches) && !s.LooksUp()
}

// bounds returns a cell's part of the cluster, and the namespaces that its chart uses but does not make.
func (j *job) bounds() (bounds record.Bounds, needed []string) {
	bounds = record.Bounds{
		Whole:      j.footprint.alone,
		Names:      map[trace.Ref]bool{},
		Namespaces: []string{j.namespace},
		KeepClaims: j.scenario.Policy.KeepClaims,
		// The recorded expectations of scenarios have none.
		KeepConflicts: j.scenario.Policy.KeepObjects,
	}
	if !j.scenario.Policy.FixedNames {
		bounds.Release = j.release
	}
	for _, ref := range j.footprint.shared {
		bounds.Names[ref] = true
	}
	made := map[string]bool{}
	for _, d := range j.scenario.Documents {
		namespace := strings.ReplaceAll(d.Namespace, scenario.StandIn, j.release)
		if d.Kind == "Namespace" {
			namespace = strings.ReplaceAll(d.Name, scenario.StandIn, j.release)
			made[namespace] = namespace != j.namespace
		}
		if namespace != "" && !slices.Contains(bounds.Namespaces, namespace) {
			bounds.Namespaces = append(bounds.Namespaces, namespace)
		}
	}
	return bounds, slices.DeleteFunc(slices.Clone(bounds.Namespaces), func(namespace string) bool { return made[namespace] })
}
