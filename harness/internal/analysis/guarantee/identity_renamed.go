package guarantee

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// renamedIdentities finds a generated value that takes the place of one in another Secret, or under another key.
func renamedIdentities(step *facts.Step) (violations []Violation) {
	for _, ref := range step.Written() {
		object := step.Object(ref)
		if ref.Kind != "Secret" || step.Chart.IsScratch(object) {
			continue
		}
		hadKey := func(key string) bool {
			return step.ExistedBefore(ref) && slices.Contains(step.Previous().Get(ref).Keys, key)
		}
		fresh := slices.DeleteFunc(generatedKeys(object), func(key string) bool { return hadKey(key) || isCopied(step, ref, key) })
		isRenamed := !step.ExistedBefore(ref) && len(step.Cell.Story(ref)) == len(step.EventsOf(ref))
		if len(fresh) == 0 || (!isRenamed && !step.ChangesChart()) {
			continue
		}
		former, retired := retiredFor(step, object)
		if len(retired) == 0 {
			continue
		}
		holder, harm := whoHolds(step, ref, fresh)
		violations = append(violations, Violation{
			Breach:   IdentityRenamed,
			Severity: errorIf(holder != heldByNone),
			Object:   ref,
			Related:  []trace.Ref{former},
			Fields:   fresh,
			Message: fmt.Sprintf("the %s generates a new %s in %s, in the place of %s of %s. %s",
				step.Label(), phrase.List(fresh), ref, phrase.List(retired), former, harm),
		})
	}
	return violations
}

// retiredFor returns the generated keys that the Secret's users had before the step, and now have no more.
func retiredFor(step *facts.Step, secret trace.Object) (former trace.Ref, keys []string) {
	for _, stored := range step.Cell.Stored {
		if stored.Kind != "Secret" || !step.ExistedBefore(stored.Ref) {
			continue
		}
		earlier, _ := step.Previous().Source(stored.Ref)
		keys = generatedKeys(earlier)
		if stored.Ref == secret.Ref {
			keys = slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(secret.Keys, key) })
		} else if step.ExistedBefore(secret.Ref) || !givesWayTo(step, stored.Ref, secret.Ref) {
			continue
		}
		if len(keys) > 0 {
			return stored.Ref, keys
		}
	}
	return trace.Ref{}, nil
}

// givesWayTo is true if the same template made both, or a workload that used the one now uses the other instead.
func givesWayTo(step *facts.Step, old, current trace.Ref) bool {
	if successor, found := step.Successor(old); found && successor == current && (!step.Chart.Has(old) || !step.ExistsAfter(old)) {
		return true
	}
	return slices.ContainsFunc(step.Chart.Users(current), func(user trace.Object) bool {
		return user.Lasts() && slices.Contains(step.Previous().Get(user.Ref).Uses, old) && !slices.Contains(user.Uses, old)
	})
}
