package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file has the remedies that give a workload what it needs at the right time, with copies where one object cannot serve both.

// weightBefore is the weight at which a hook comes before its user, and an account or role before its binding too.
func weightBefore(user, needed trace.Object) int {
	if len(needed.Grants) > 0 {
		return user.Weight() - 1
	}
	return user.Weight() - 2
}

// hookSuffix and plainSuffix end the names of copies. Helm refuses to take a hook over as a plain object, so a copy needs a name of its own.
const (
	hookSuffix  = "-hook"
	plainSuffix = "-app"
)

// supplyHook offers ways to let a hook find all that it needs, since one missing object hides the next.
func supplyHook(chart *facts.Chart, hook trace.Object) []edit.Remedy {
	var remedies []edit.Remedy
	if edits, ok := supplies(chart, hook, trace.BeforeHookCreation+","+trace.HookSucceeded); ok {
		remedies = append(remedies, edit.Remedy{Title: "Put hooks before " + hook.String() + " for all that it needs", Edits: edits})
	}
	if strings.Contains(hook.Annotations[trace.HelmHook], "pre-") && !hook.Has(trace.HelmHook, "pre-delete") {
		edits := []edit.Edit{toPostHook(hook)}
		for _, needed := range chart.NeedsOf(hook) {
			if needed.IsHelmHook() && servesOnly(chart, needed, hook) {
				edits = append(edits, toPostHook(needed))
			}
		}
		remedies = append(remedies, edit.Remedy{Title: "Make " + hook.String() + " a post hook, which runs after the workloads have changed", Edits: edits})
	}
	return append(remedies, switchOff(hook.Ref))
}

func servesOnly(chart *facts.Chart, needed, user trace.Object) bool {
	return !slices.ContainsFunc(chart.Users(needed.Ref), func(other trace.Object) bool { return other.Ref != user.Ref })
}

// supplies moves the hooks that the user needs before it, and makes hook copies of the plain objects. It is false if a copy would differ from its original.
func supplies(chart *facts.Chart, user trace.Object, policy string) ([]edit.Edit, bool) {
	var edits []edit.Edit
	needs := chart.NeedsOf(user)
	copies := map[trace.Ref]trace.Ref{}
	for _, needed := range needs {
		weight := strconv.Itoa(weightBefore(user, needed))
		// A hook binding must follow its account to the copy.
		followsAccount := slices.ContainsFunc(needed.Grants, func(account trace.Ref) bool { return copies[account].Kind != "" })
		switch {
		case needed.IsHelmHook() && !followsAccount:
			events := slices.Concat(needed.Tokens(trace.HelmHook), lackingEvents(user, needed))
			if len(lackingEvents(user, needed)) > 0 || needed.Weight() >= user.Weight() {
				edits = append(edits, edit.Annotate(needed.Ref, map[string]string{trace.HelmHook: strings.Join(events, ","), trace.HelmWeight: weight}))
			}
		case isBeyondCopying(needed):
			return nil, false
		default:
			duplicate, copied := edit.Copy(needed.Ref, hookSuffix)
			copies[needed.Ref] = copied
			annotations := map[string]string{trace.HelmHook: user.Annotations[trace.HelmHook], trace.HelmWeight: weight, trace.HelmPolicy: policy, trace.HelmKeep: ""}
			edits = append(edits, duplicate, edit.Annotate(copied, annotations))
		}
	}
	for _, referrer := range append(needs, user) {
		for _, target := range slices.Concat(referrer.Uses, referrer.Grants) {
			if copies[target].Kind != "" {
				edits = append(edits, edit.Rewire(cmp.Or(copies[referrer.Ref], referrer.Ref), target, hookSuffix))
			}
		}
	}
	return edits, len(edits) > 0
}

func lackingEvents(user, needed trace.Object) []string {
	return slices.DeleteFunc(user.Tokens(trace.HelmHook), func(event string) bool { return needed.Has(trace.HelmHook, event) })
}

// plainForWorkloads offers ways to keep a hook from being deleted under the plain workloads that use it.
func plainForWorkloads(chart *facts.Chart, hook trace.Object) []edit.Remedy {
	// A copy would start empty, or with another password.
	if isBeyondCopying(chart.Get(hook.Ref)) {
		return []edit.Remedy{asPlainObject(hook)}
	}
	duplicate, copied := edit.Copy(hook.Ref, plainSuffix)
	edits := []edit.Edit{duplicate, edit.Annotate(copied, noHook())}
	for _, user := range chart.Users(hook.Ref) {
		if user.Hook() == "" {
			edits = append(edits, edit.Rewire(user.Ref, hook.Ref, plainSuffix))
		}
	}
	for _, binding := range chart.Bindings(hook.Ref) {
		duplicate, copiedBinding := edit.Copy(binding.Ref, plainSuffix)
		edits = append(edits, duplicate, edit.Rewire(copiedBinding, hook.Ref, plainSuffix))
	}
	title := fmt.Sprintf("Give the workloads a plain copy of %s, called %s", hook.Ref, copied.Name)
	return []edit.Remedy{{Title: title, Edits: edits}, asPlainObject(hook)}
}
