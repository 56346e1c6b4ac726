package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file puts into the cluster what a repository builds beside a release, and runs the releases that go with it.

func isCRD(object *unstructured.Unstructured) bool {
	return object.GetKind() == "CustomResourceDefinition"
}

// defineKinds adds the CRDs of all steps at once, as a cluster has long had them. It leaves an engine's own alone.
func (c *cellRun) defineKinds(ctx context.Context) error {
	newest := map[string]*unstructured.Unstructured{}
	for _, step := range c.scenario.Steps {
		for _, object := range step.Beside {
			if isCRD(object) {
				newest[object.GetName()] = object
			}
		}
	}
	var lacking []*unstructured.Unstructured
	for _, name := range slices.Sorted(maps.Keys(newest)) {
		_, err := dynamic.NewForConfigOrDie(c.site.Admin).Resource(kubeapi.CRDs).Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			lacking = append(lacking, newest[name])
		} else if err != nil {
			return err
		}
	}
	if err := c.applyBeside(ctx, lacking); err != nil {
		return err
	}
	return awaitServed(ctx, c.site, lacking)
}

// putBeside applies what is new or changed since the step before.
func (c *cellRun) putBeside(ctx context.Context, index int) error {
	steps := c.scenario.Steps
	changed := slices.DeleteFunc(slices.Clone(steps[index].Beside), func(object *unstructured.Unstructured) bool {
		isSame := func(earlier *unstructured.Unstructured) bool { return reflect.DeepEqual(earlier, object) }
		return isCRD(object) || (index > 0 && slices.ContainsFunc(steps[index-1].Beside, isSame))
	})
	return c.applyBeside(ctx, changed)
}

func (c *cellRun) applyBeside(ctx context.Context, objects []*unstructured.Unstructured) error {
	if len(objects) == 0 {
		return nil
	}
	if err := kubeapi.Apply(ctx, c.site.identities[trace.ActorUser], c.namespace, objects); err != nil {
		return fmt.Errorf("applying what is built beside the release: %w", err)
	}
	return nil
}

// prune deletes what the step before had beside it, and this one lacks. It does so as the step's tool, whose doing that is.
func (c *cellRun) prune(ctx context.Context, index int) error {
	steps := c.scenario.Steps
	if index == 0 || len(steps[index-1].Beside) == 0 {
		return nil
	}
	gone := chart.ByRef(chart.Without(chart.Plain(steps[index-1].Beside, c.namespace), chart.Plain(steps[index].Beside, c.namespace)))
	client := dynamic.NewForConfigOrDie(cmp.Or(c.site.identities[c.engines[index].Column().Tool], c.site.identities[trace.ActorUser]))
	for _, live := range c.scope.Live() {
		if d := gone[live.Ref]; d.Content == nil || isCRD(d.Content) {
			continue
		}
		if err := client.Resource(live.Resource).Namespace(live.Namespace).Delete(ctx, live.Name, metav1.DeleteOptions{}); kubeapi.IgnoreNotFound(err) != nil {
			return fmt.Errorf("pruning %s: %w", live.Ref, err)
		}
	}
	return nil
}

// runCompanions runs those that come before the step, or those after it. How one ends is for its own row to say, unless it was to be there from the start.
func (c *cellRun) runCompanions(ctx context.Context, index int, first bool) error {
	for _, companion := range c.scenario.Steps[index].Companions {
		if companion.IsFirst != first {
			continue
		}
		release, err := c.crew.releaseFor(ctx, c.engines[index], companion.Step)
		if err != nil {
			return err
		}
		result, err := release.Do(ctx, engine.NewRequest(companion.Step))
		if err == nil && index == 0 && result.Outcome != trace.Succeeded {
			err = errors.New(result.Message)
		}
		if err != nil {
			return fmt.Errorf("the %s of %s, which has an object in common with this release: %w", companion.Op, companion.Release.Name, err)
		}
	}
	return nil
}

// dropCompanions takes the objects out of the cell that only the companions declare.
func dropCompanions(cell *trace.Cell, s *scenario.Scenario) {
	foreign := chart.ByRef(chart.Without(s.AllDocuments(), s.Documents))
	if len(foreign) == 0 {
		return
	}
	isForeign := func(ref trace.Ref) bool { return foreign[ref].Content != nil }
	cell.Objects = slices.DeleteFunc(cell.Objects, func(o trace.Object) bool { return isForeign(o.Ref) })
	cell.Setup = slices.DeleteFunc(cell.Setup, func(e trace.Event) bool { return isForeign(e.Ref) })
	for i := range cell.Steps {
		step := &cell.Steps[i]
		step.Events = slices.DeleteFunc(step.Events, func(e trace.Event) bool { return isForeign(e.Ref) })
		step.Blockers = slices.DeleteFunc(step.Blockers, func(b trace.Blocker) bool { return isForeign(b.Ref) })
	}
}

// refusesPlaceholder is true if a step broke on a value that hookdiff made up. That says nothing of the release.
func refusesPlaceholder(cell trace.Cell) bool {
	return slices.ContainsFunc(cell.Steps, func(step trace.Step) bool {
		isRefused := func(e trace.Event) bool {
			return e.Action == trace.Rejected && strings.Contains(e.Message, kube.PlaceholderPrefix)
		}
		needsIt := func(b trace.Blocker) bool {
			return b.Needs != nil && strings.Contains(b.Needs.Name, kube.PlaceholderPrefix)
		}
		return (step.Broke() && (strings.Contains(step.Message, kube.PlaceholderPrefix) || slices.ContainsFunc(step.Events, isRefused))) || slices.ContainsFunc(step.Blockers, needsIt)
	})
}

// mostWaits keeps a chart from making a step endless.
const mostWaits = 30 * time.Minute

// declaredWaits is how long the chart's workloads say that they take to become available, one Pod after another.
func declaredWaits(s *scenario.Scenario) (longest time.Duration) {
	for _, d := range s.AllDocuments() {
		if !trace.RunsPods(d.Kind) {
			continue
		}
		var workload struct {
			Spec struct{ MinReadySeconds, Replicas int32 }
		}
		if text, err := d.Content.MarshalJSON(); err == nil && json.Unmarshal(text, &workload) == nil {
			longest = max(longest, time.Duration(min(workload.Spec.MinReadySeconds, 3600))*time.Duration(min(max(1, workload.Spec.Replicas), 100))*time.Second)
		}
	}
	return min(longest, mostWaits)
}

// countNamespaceAsSetup is for a namespace that the tool made on its manifest's word. Under the other tools hookdiff makes it, and that is no difference.
func countNamespaceAsSetup(cell *trace.Cell, s *scenario.Scenario) {
	home := trace.Ref{Kind: "Namespace", Name: cell.Namespace}
	if !s.Steps[0].Deployment.MakesNamespace || slices.ContainsFunc(s.Documents, func(d chart.Document) bool { return d.Ref == home && d.Template != "" }) {
		return
	}
	for i := range cell.Steps {
		cell.Steps[i].Events = slices.DeleteFunc(cell.Steps[i].Events, func(e trace.Event) bool {
			isMaking := e.Ref == home && (e.Action == trace.Created || e.Action == trace.Updated)
			if isMaking {
				cell.Setup = append(cell.Setup, e)
			}
			return isMaking
		})
	}
}
