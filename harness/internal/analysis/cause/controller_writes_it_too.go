package cause

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var controllerWritesItToo = Cause{
	ID:       "controller-writes-it-too",
	Doc:      "Each upgrade resets a field that a controller then writes again",
	Breaches: []guarantee.Breach{guarantee.Churns},
	Explain: func(v guarantee.Violation) *Explanation {
		for _, e := range v.Step.EventsOf(v.Object) {
			if e.Action != trace.Updated || e.ByEngine() || !slices.ContainsFunc(e.Changed, func(field string) bool { return slices.Contains(v.Fields, field) }) {
				continue
			}
			return &Explanation{
				Why:      fmt.Sprintf("The upgrade resets it to what the chart renders, until %s writes it again.", e.Actor),
				Advice:   "Leave " + phrase.List(e.Changed) + " out of the template, even as an empty value.",
				Group:    e.Actor,
				Remedies: []edit.Remedy{omitEmpty(v.Object, e.Changed)},
			}
		}
		return nil
	},
}
