// Package cost tells from two renderings what a change keeps a chart from doing.
package cost

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Of says what a chart no longer does after a change, or returns "". It takes the studied objects of before, and the rendering of after.
func Of(before, after []chart.Document) string {
	var costs []string
	var dropped []trace.Ref
	for _, old := range before {
		heir, stays := heirOf(old, before, after)
		switch {
		case old.IsTest():
		case !stays:
			dropped = append(dropped, old.Ref)
		case trace.RunsOnce(old.Kind):
			costs = append(costs, jobCosts(old.Object, heir.Object)...)
		}
	}
	if len(dropped) > 0 {
		costs = append(costs, "the release goes without "+phrase.Refs(dropped))
	}
	return strings.Join(costs, ", and ")
}

// heirOf goes by the template for an object that has another name now.
func heirOf(old chart.Document, before, after []chart.Document) (chart.Document, bool) {
	if same, found := chart.ByRef(after)[old.Ref]; found {
		return same, true
	}
	for _, added := range chart.Without(after, before) {
		if added.Kind == old.Kind && added.Template == old.Template {
			return added, true
		}
	}
	return chart.Document{}, false
}

func jobCosts(old, changed trace.Object) (costs []string) {
	if !runsInUpgrades(old) && (runsInUpgrades(changed) || changed.Name != old.Name) {
		costs = append(costs, fmt.Sprintf("%s, which ran only once, runs again over live data", old.Ref))
	}
	if !runsInEverySync(old) && runsInEverySync(changed) {
		costs = append(costs, fmt.Sprintf("%s runs again in every sync, over live data", old.Ref))
	}
	for _, op := range []trace.Op{trace.Install, trace.Upgrade, trace.Rollback, trace.Uninstall} {
		// A plain Job is made in an install, and in an upgrade that gives it a new name.
		runsAsPlain := !changed.IsHelmHook() && (op == trace.Install || (op != trace.Uninstall && changed.Name != old.Name))
		switch {
		case old.FiresOn(op) && !changed.FiresOn(op) && !runsAsPlain:
			costs = append(costs, fmt.Sprintf("%s no longer runs in the %s", old.Ref, op))
		case gates(old, op) && !gates(changed, op):
			costs = append(costs, fmt.Sprintf("%s no longer holds the %s back until it has succeeded", old.Ref, op))
		}
	}
	return costs
}

func runsInUpgrades(job trace.Object) bool {
	return job.FiresOn(trace.Upgrade) || job.Name == "" || job.Is(trace.NamedByRevision) || job.Is(trace.UnstableName)
}

// runsInEverySync is true for any hook of a deployment, since Argo CD tells no install from an upgrade.
func runsInEverySync(job trace.Object) bool {
	isReplaced := job.Has(trace.ArgoSyncOption, "Replace=true")
	return isReplaced || job.Annotations[trace.ArgoHook] != "" || job.FiresOn(trace.Install) || runsInUpgrades(job)
}

// gates is true if the workloads change only once the Job has succeeded, under every tool.
func gates(job trace.Object, op trace.Op) bool {
	isMovedForArgo := slices.ContainsFunc(job.Tokens(trace.ArgoHook), func(phase string) bool { return phase == "Sync" || phase == "PostSync" })
	return job.Has(trace.HelmHook, "pre-"+strings.Replace(string(op), "uninstall", "delete", 1)) && !isMovedForArgo
}
