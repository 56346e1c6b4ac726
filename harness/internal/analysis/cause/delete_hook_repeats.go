package cause

import (
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var deleteHookRepeats = Cause{
	ID:       "delete-hook-repeats",
	Doc:      "A delete hook that fails, or that has no name, is created again for ever",
	Breaches: []guarantee.Breach{guarantee.Blocked},
	Explain: func(v guarantee.Violation) *Explanation {
		if !isBlockedBy(v, trace.CauseLoop) {
			return nil
		}
		explanation := &Explanation{Page: "delete-hooks"}
		explanation.Advice = "Make the delete hook succeed: " + trace.ToolNamed(v.Step.Column.Tool).Title + " repeats a failed one for ever."
		if isPrefix(v.Object) {
			explanation.Advice = "Set metadata.name. Argo CD looks for a delete hook by its name, so it never finds one that has only a generateName."
		}
		return explanation
	},
}

// isPrefix is true for the name that a blocker gives to all the objects of one generateName.
func isPrefix(ref trace.Ref) bool { return strings.HasSuffix(ref.Name, "*") }
