package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
)

var hookStillTerminating = Cause{
	ID:       "hook-still-terminating",
	Doc:      "Argo CD cannot put its finalizer on a hook that is still being deleted",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		isOfFinalizers := slices.Contains(pathsOf(v.Event.Refusal.Fields), "metadata.finalizers")
		if !isOfFinalizers || v.Step.Object(v.Object).Hook() == "" || !v.Step.WasTerminating(v.Object) {
			return nil
		}
		return &Explanation{
			Message: fmt.Sprintf("the hook %s is still terminating from the last sync, so Argo CD cannot add its finalizer to it.", v.Object),
			Advice:  "Remove what holds the hook before the next sync, or make it a plain object.",
			Page:    "create-or-apply",
		}
	},
}
