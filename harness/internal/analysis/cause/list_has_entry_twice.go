package cause

import (
	"cmp"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var listHasEntryTwice = Cause{
	ID:       "list-has-entry-twice",
	Doc:      "Server-side apply refuses a list with two entries of one key, such as a variable or a port",
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		repeated := v.Event.Refusal.FieldsWith(trace.FieldRepeated)
		if len(repeated) == 0 {
			return nil
		}
		var entries []string
		for _, field := range repeated {
			entries = append(entries, fmt.Sprintf("%s twice in %s", cmp.Or(field.Entry, "an entry"), field.Path))
		}
		return &Explanation{
			Message: fmt.Sprintf("%s has %s. Server-side apply refuses that, where a create or a client-side patch lets it through.", v.Object, phrase.List(entries)),
			Advice:  "Render each entry once. Where the values add one that the template writes too, take it out of the values, or let the template leave its own out.",
			Page:    "create-or-apply",
		}
	},
}
