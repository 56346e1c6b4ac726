package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var serverDefaultStays = Cause{
	ID:       "server-default-stays",
	Doc:      "A field that the API server filled in stays, and does not go with what the chart now sets",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		stale := slices.DeleteFunc(slices.Clone(v.Event.Refusal.Fields), func(field trace.RefusedField) bool { return !field.NotRendered })
		if len(stale) == 0 || !v.Step.ExistedBefore(v.Object) {
			return nil
		}
		fields := phrase.List(pathsOf(stale))
		return &Explanation{
			Why:    fmt.Sprintf("The chart does not render %s. The API server filled it in as a default, so no manager owns it, and server-side apply does not remove it.", fields),
			Advice: fmt.Sprintf("Make this one upgrade with a client-side patch, as Helm's --server-side=false does, or first patch the live object with the change and with %s set to null.", fields),
			Page:   "create-or-apply",
		}
	},
}
