package lint

import (
	"cmp"
	"fmt"
	"slices"

	"helm.sh/helm/v3/pkg/releaseutil"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// ordering knows what each hook needs. One name may be declared more than once.
type ordering struct {
	declared map[trace.Ref][]trace.Object
	bindings map[trace.Ref][]trace.Object
}

func newOrdering(documents []chart.Document) ordering {
	o := ordering{declared: map[trace.Ref][]trace.Object{}, bindings: map[trace.Ref][]trace.Object{}}
	for _, d := range documents {
		o.declared[d.Ref] = append(o.declared[d.Ref], d.Object)
		for _, account := range d.Grants {
			o.bindings[account] = append(o.bindings[account], d.Object)
		}
	}
	return o
}

func (o ordering) check(d chart.Document) []results.Finding {
	// Helm waits for a Job or Pod. Any other workload gets what it needs a moment later.
	if !trace.RunsOnce(d.Kind) && len(d.Grants) == 0 {
		return nil
	}
	needs := slices.Clone(d.Uses)
	for _, used := range d.Uses {
		for _, binding := range o.bindings[used] {
			needs = append(needs, binding.Ref, binding.Uses[0])
		}
	}
	for _, ref := range needs {
		for _, event := range trace.HelmEvents {
			if needed, late := o.comesLate(d.Object, ref, event); late {
				return describeLate(d, needed, event)
			}
		}
	}
	return nil
}

// comesLate reports whether ref is a hook of the event that Helm puts after user, and is not there from before.
func (o ordering) comesLate(user trace.Object, ref trace.Ref, event string) (trace.Object, bool) {
	var late trace.Object
	for _, needed := range o.declared[ref] {
		earlier := trace.HelmEvents[:slices.Index(trace.HelmEvents, event)]
		stays := !needed.Has(trace.HelmPolicy, trace.HookSucceeded) && slices.ContainsFunc(earlier, func(e string) bool { return needed.Has(trace.HelmHook, e) })
		shared := user.Has(trace.HelmHook, event) && needed.Has(trace.HelmHook, event)
		if !needed.IsHelmHook() || stays || (shared && o.helmOrder(needed, user) < 0) {
			return late, false
		}
		if shared {
			late = needed
		}
	}
	return late, late.Kind != ""
}

func (o ordering) helmOrder(a, b trace.Object) int {
	return cmp.Or(cmp.Compare(a.Weight(), b.Weight()), cmp.Compare(a.Name, b.Name),
		cmp.Compare(slices.Index(releaseutil.InstallOrder, a.Kind), slices.Index(releaseutil.InstallOrder, b.Kind)))
}

func describeLate(d chart.Document, needed trace.Object, event string) []results.Finding {
	why := fmt.Sprintf("both have the weight %d, and Helm breaks the tie by name, where Argo CD goes by kind", d.Weight())
	if needed.Weight() != d.Weight() {
		why = fmt.Sprintf("its weight %d is below %d", d.Weight(), needed.Weight())
	}
	effect := "It cannot start, or runs without its rights."
	if len(d.Grants) > 0 {
		effect = "Only an installer who may bind any role gets away with that."
	}
	return found(d, rulebook.WeightTie, errorIf(trace.RunsOnce(d.Kind) && !d.IsTest()), fmt.Sprintf("In %s, Helm creates it before %s, which it needs: %s. %s", event, needed.Ref, why, effect),
		fmt.Sprintf("Give %s a lower weight: %s: \"%d\".", needed.Ref, trace.HelmWeight, d.Weight()-1))
}
