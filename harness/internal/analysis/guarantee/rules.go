package guarantee

import "slices"

// Rules describes each rule in a line. The names are stable, since users accept findings by them.
var Rules = map[string]string{
	"claim-abandoned":       "A workload leaves its claim for an empty one, or for none",
	"content-changes":       "A password or other content changes with no change to the chart",
	"crash-loop":            "A workload's command ends at every start",
	"deleted-before-use":    "An object is deleted while a workload still needs it",
	"excluded-kind":         "An object is never created, because Argo CD's stock settings exclude its kind",
	"failure-ignored":       "A Job fails, or could, and the step succeeds all the same",
	"hook-already-exists":   "A hook cannot be created, because the last one is still there",
	"hook-gets-traffic":     "A Service sends traffic to a hook's Pod",
	"immutable-field":       "An upgrade changes a field that cannot be changed",
	"left-behind":           "An object is still there after the uninstall, or Helm's record of the release after a takeover",
	"missing-dependency":    "A workload needs an object or key that nothing makes",
	"namespace-comes-later": "A hook is in a Namespace that the chart creates only after its hooks",
	"not-updated":           "An upgrade succeeds without creating or changing an object as the chart has it",
	"one-engine-only":       "A hook or object is skipped, or runs when it was not meant to",
	"order-by-name":         "Helm gets a hook's order right only because of how the names sort",
	"order-by-privilege":    "A binding comes before its role, which only a cluster admin may do",
	"orphaned":              "An object that Helm made belongs to nothing once Argo CD has taken the release over",
	"out-of-sync":           "Argo CD does not stay Synced after a sync that succeeded",
	"outlives-operator":     "A resource is deleted no earlier than the operator that must take its finalizer off",
	"permission-missing":    "A hook Job runs without a role that the chart binds to its account",
	"removed-while-wanted":  "An object of the chart is gone after a step that succeeded",
	"rendered-only-once":    "An upgrade deletes an object that its template renders only the first time",
	"state-deleted":         "An object that holds data, or is marked keep, is deleted",
	"state-recreated":       "An object that holds data or identity, or that runs, is deleted and made anew",
	"step-fails":            "A step fails",
	"step-hangs":            "A step waits for something that is not coming, or a Pod is refused",
	"suspended":             "An engine waits for a suspended Job or a paused Deployment",
	"too-large-to-apply":    "An object is too large for Argo CD's client-side apply",
	"unbound-claim":         "An engine waits for a claim that waits for its first Pod",
	"used-before-created":   "A workload needs an object that the chart makes only later, or not in this step",
	"waits-for-hook":        "A workload waits for a hook, which the engine starts only once that workload is ready",
	"webhook-not-ready":     "An object is sent to the chart's own fail-closed webhook, with no wait for the workload behind it",
}

// general names the breaches of which one is a special case. Accepting their rule accepts it too.
var general = map[Breach][]Breach{
	Immutable:        {Refused},
	NoNamespace:      {Refused},
	TooLarge:         {Refused},
	Suspended:        {Blocked},
	Crashes:          {Blocked},
	WaitsForHook:     {Blocked},
	OutlivesOperator: {Blocked},
	HelmRecordStays:  {Orphaned},
	RenderedOnce:     {DeletedTooEarly, Removed},
}

// WiderRules lists the other rules whose acceptance covers the violation. An acceptance of hangs was not meant for a guess.
func (v Violation) WiderRules() (rules []string) {
	if v.Guess != nil && !v.Guess.Prevents {
		return nil
	}
	wider := slices.Clone(v.Includes)
	for _, breach := range append(slices.Clone(v.Includes), v.Breach) {
		wider = append(wider, general[breach]...)
	}
	for _, breach := range wider {
		if rule := breach.Rule(); rule != v.Breach.Rule() && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}
