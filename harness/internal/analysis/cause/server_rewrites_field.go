package cause

import (
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var serverRewritesField = Cause{
	ID:       "server-rewrites-field",
	Doc:      "The API server drops or rewrites a field that the chart renders",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Drifts},
	Explain: func(v guarantee.Violation) *Explanation {
		if len(v.Fields) == 0 || v.Guess != nil || len(v.Step.Assumptions(v.Object)) > 0 {
			return nil
		}
		return &Explanation{
			Why:      "The API server or a controller drops or rewrites that, as it does with an empty list or a default, so no sync can make the two agree.",
			Advice:   "Leave " + phrase.List(v.Fields) + " out of the template or write it as the server stores it. Or list it under ignoreDifferences.",
			Group:    strings.Join(v.Fields, " "),
			Remedies: []edit.Remedy{omitEmpty(v.Object, v.Fields), ignoring(map[trace.Ref][]string{v.Object: v.Fields})},
		}
	},
}
