package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// pairOfSteps is what a check installs, and what the merge then deploys.
type pairOfSteps struct{ installed, merged scenario.Step }

// withCompanions adds the releases that have an object in common with this one, in the order that the tools would keep.
// then is nil if no earlier form is installed. Where nothing orders two, the other goes first.
func (p plan) withCompanions(ctx context.Context, then, now *side) pairOfSteps {
	steps := pairOfSteps{installed: cmp.Or(then, now).step, merged: now.step}
	own := holdings(steps.installed.Documents).Union(holdings(now.step.Documents))
	for _, n := range now.Neighbours() {
		isChanged := p.since != nil && !p.since.same.Has(n.Release)
		if !n.SharesRoot || n.Tool != now.Tool || (n.Namespace != now.Loaded.Namespace && !isChanged) {
			continue
		}
		old := p.earlier(n.Release)
		shared := own.Intersection(holdings(p.offer(ctx, n.Release)))
		if old != nil && then != nil {
			shared = shared.Union(own.Intersection(holdings(p.offer(ctx, old))))
		}
		if len(shared) == 0 {
			continue
		}
		isFirst := !n.WaitsFor(now.Release)
		switch {
		case then == nil && isFirst:
			p.accompany(ctx, &steps.installed, now, n.Release, trace.Install, true)
		case then != nil && old == nil:
			p.accompany(ctx, &steps.merged, now, n.Release, trace.Install, isFirst)
		case then != nil && p.accompany(ctx, &steps.installed, now, old, trace.Install, true) && isChanged:
			p.accompany(ctx, &steps.merged, now, n.Release, trace.Upgrade, isFirst)
		}
	}
	for _, object := range steps.installed.Beside[len(cmp.Or(then, now).step.Beside):] {
		steps.merged.Beside = append(slices.Clip(steps.merged.Beside), object)
	}
	return steps
}

// holdings leaves out the hooks, and what releases share as a matter of course.
func holdings(documents []chart.Document) sets.Set[trace.Ref] {
	refs := sets.New[trace.Ref]()
	for _, d := range documents {
		if d.Hook() == "" && d.Kind != "Namespace" && d.Name != "" && !slices.Contains(strings.Split(d.Template, "/"), "crds") {
			refs.Insert(d.Ref)
		}
	}
	return refs
}

// accompany reports whether the other release could be added to the step. Its own row says why not.
func (p plan) accompany(ctx context.Context, step *scenario.Step, now *side, other *gitops.Release, op trace.Op, isFirst bool) bool {
	s, err := load(ctx, other, p.since != nil && p.since.later[other] != nil)
	// Two of one name in one namespace are for two clusters.
	if err != nil || s.step.Release == now.step.Release || p.surround(ctx, s, nil) != nil {
		return false
	}
	s.step.Op = op
	step.Companions = append(slices.Clip(step.Companions), scenario.Companion{Step: s.step, IsFirst: isFirst})
	has := chart.ByRef(slices.Concat(step.Documents, chart.Plain(step.Beside, step.Release.Namespace)))
	for _, item := range s.supplied {
		if has[item.ref].Content == nil {
			step.Beside = append(slices.Clip(step.Beside), item.Unstructured)
		}
	}
	if note := "it runs together with " + other.Name + ", since they have an object in common"; !slices.Contains(now.Notes, note) {
		now.Notes = append(now.Notes, note)
	}
	return true
}
