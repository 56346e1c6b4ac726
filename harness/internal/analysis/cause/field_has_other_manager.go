package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var fieldHasOtherManager = Cause{
	ID:       "field-has-other-manager",
	Doc:      "Server-side apply does not take a field from another manager",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		conflicts := v.Event.Refusal.FieldsWith(trace.FieldConflict)
		if len(conflicts) == 0 {
			return nil
		}
		var owned []string
		leaveOut := edit.Remedy{Title: "Leave out " + phrase.List(pathsOf(conflicts))}
		for _, field := range conflicts {
			owned = append(owned, fmt.Sprintf("%s belongs to %q", field.Path, field.Manager))
			leaveOut.Edits = append(leaveOut.Edits, edit.RemoveField(v.Object, field.Path))
		}
		return &Explanation{
			Message: fmt.Sprintf("the API server refuses %s with a conflict: the chart renders a field that another manager has changed since. "+
				"Server-side apply does not overwrite that, and %s.", v.Object, phrase.List(owned)),
			Advice:   "Leave " + phrase.List(pathsOf(conflicts)) + " out of the template, even as an empty value. Helm's --force-conflicts would get past it, but takes the other's value away in every upgrade.",
			Page:     "create-or-apply",
			Group:    "conflict " + conflicts[0].Path,
			Remedies: []edit.Remedy{leaveOut},
		}
	},
}
