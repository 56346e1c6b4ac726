package cause

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file has the advice that several causes give.

const plainCopy = "Give the workload a plain %s under a new name: Helm does not take a hook over as a plain object."

// supplyEarlier is the advice for a hook that needs a plain object. A copy of a claim would be empty, and one of a generated Secret would differ.
func supplyEarlier(hook, needed trace.Object) string {
	if isBeyondCopying(needed) {
		return fmt.Sprintf("Let %s run only once %s exists: as a post hook, or under a value that is off for the first install. A copy of it would not hold the same.", hook.Ref, needed.Ref)
	}
	return ownCopy(hook.Ref, needed.Kind)
}

func ownCopy(hook trace.Ref, kind string) string {
	return fmt.Sprintf("Give %s a %s of its own: a hook with a new name, the same events and a lower weight.", hook, kind)
}

func isBeyondCopying(object trace.Object) bool {
	return object.Is(trace.Generated) || (trace.HoldsData(object.Kind) && object.Kind != "Secret")
}

func makePlain(hook trace.Object) string {
	const adoption = " Helm does not take a hook over, so upgrade an existing release once with --take-ownership."
	if trace.HoldsData(hook.Kind) {
		return "Make it a plain object under the same name: remove its helm.sh/hook annotations, and mark it " + trace.HelmKeep + ": keep if it must outlive the release." + adoption
	}
	return "Make it a plain object: remove its helm.sh/hook annotations." + adoption
}

// joinEvents is the advice that puts a hook before its user, in each of the user's events.
func joinEvents(user, needed trace.Object) string {
	weight := fmt.Sprintf("%s: \"%d\"", trace.HelmWeight, user.Weight()-1)
	lacking := lackingEvents(user, needed)
	if len(lacking) == 0 {
		return fmt.Sprintf("Give %s a lower weight than %s: %s.", needed.Ref, user.Ref, weight)
	}
	return fmt.Sprintf("Add %s to the %s of %s, and give it a lower weight than %s: %s.", strings.Join(lacking, ","), trace.HelmHook, needed.Ref, user.Ref, weight)
}
