package run

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func describeForNode(s *scenario.Scenario) *simnode.UsersChart {
	users := &simnode.UsersChart{Declared: map[trace.Ref]bool{}}
	for _, d := range s.AllDocuments() {
		users.Declared[d.Ref] = true
		if d.Kind == "PersistentVolume" {
			class, _, _ := unstructured.NestedString(d.Content.Object, "spec", "storageClassName")
			users.VolumeClasses = append(users.VolumeClasses, class)
		}
		if d.IsCustom() {
			users.Resources = append(users.Resources, simnode.Resource{Ref: d.Ref, MayMake: d.MayMake})
		}
	}
	return users
}

// unmanagedKinds lists the chart's kinds whose status nothing on the embedded cluster writes.
func unmanagedKinds(s *scenario.Scenario) []schema.GroupKind {
	var kinds []schema.GroupKind
	for _, d := range s.AllDocuments() {
		kind := d.Content.GroupVersionKind().GroupKind()
		if (d.IsCustom() || kind.Kind == "APIService" || kind.Kind == "HorizontalPodAutoscaler") && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// assumedHealthy always has the autoscaler, so that the engines need no restart between charts that have no custom resource.
func (x *Session) assumedHealthy(s *scenario.Scenario) []schema.GroupKind {
	if !x.assumesWork(s) {
		return nil
	}
	autoscaler := schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}
	others := slices.DeleteFunc(unmanagedKinds(s), func(kind schema.GroupKind) bool { return kind == autoscaler })
	return append(others, autoscaler)
}

// standingAssumptions are those that the embedded cluster makes of a chart before it runs.
func standingAssumptions(s *scenario.Scenario, column trace.Column) []string {
	var assumptions []string
	for _, d := range s.Documents {
		if strings.HasSuffix(d.Kind, "WebhookConfiguration") {
			assumptions = append(assumptions, fmt.Sprintf("%s was stored, and its webhooks were never called", d.Ref))
		}
		strategy, _, _ := unstructured.NestedString(d.Content.Object, "spec", "conversion", "strategy")
		if s.IsUsers() && d.Kind == "CustomResourceDefinition" && strategy == "Webhook" {
			assumptions = append(assumptions, fmt.Sprintf("%s was served without its conversion webhook", d.Ref))
		}
	}
	if s.IsUsers() && engines.Named(column.Tool).JudgesHealth {
		for _, kind := range unmanagedKinds(s) {
			assumptions = append(assumptions, fmt.Sprintf("every %s was assumed to be healthy", kind.Kind))
		}
	}
	return assumptions
}
