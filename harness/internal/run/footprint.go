package run

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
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
	if s.Policy.OwnCluster {
		return footprint{alone: true}
	}
	for _, d := range s.Documents {
		ref := d.Ref
		if d.Namespace != "" {
			ref = trace.Ref{Kind: "Namespace", Name: d.Namespace}
		}
		if !strings.Contains(ref.Name, scenario.StandIn) && !slices.Contains(f.shared, ref) {
			f.shared = append(f.shared, ref)
		}
		intercepts := d.Kind == "APIService" || strings.HasSuffix(d.Kind, "WebhookConfiguration") || strings.HasSuffix(d.Kind, "AdmissionPolicy")
		f.crds = f.crds || d.Kind == "CustomResourceDefinition"
		f.alone = f.alone || intercepts || (d.Namespace == "" && d.Name == "")
	}
	for _, c := range s.Charts() {
		f.alone = f.alone || c.Mentions(".Capabilities.APIVersions")
	}
	return f
}

// bounds returns a cell's part of the cluster, and the namespaces that its chart uses but does not make.
func (j *job) bounds() (bounds record.Bounds, needed []string) {
	bounds = record.Bounds{Whole: j.footprint.alone, Release: j.release, Names: map[trace.Ref]bool{}, Namespaces: []string{j.namespace}, Assumed: j.site.node.Assumes}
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
