package finding

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cause"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
)

// lintGuarantees names the one that each mistake in an annotation breaks, or puts at risk.
var lintGuarantees = map[string]guarantee.Guarantee{
	rulebook.UnknownEvent:         guarantee.RunsAsMeant,
	rulebook.MiscasedEvent:        guarantee.RunsAsMeant,
	rulebook.HookInList:           guarantee.RunsAsMeant,
	rulebook.MixedAnnotations:     guarantee.RunsAsMeant,
	rulebook.BadWeight:            guarantee.Ends,
	rulebook.WeightTie:            guarantee.HasWhatItNeeds,
	rulebook.UnknownDeletePolicy:  guarantee.KeepsData,
	rulebook.KeepOnHook:           guarantee.KeepsData,
	rulebook.MiscasedDeletePolicy: guarantee.Settles,
}

// isMisread is true for an annotation that an engine does not read as it is meant, which explains whatever the object then does.
func isMisread(f results.Finding) bool {
	hidesEvent := slices.Contains([]string{rulebook.UnknownEvent, rulebook.MiscasedEvent, rulebook.HookInList}, f.Rule)
	return hidesEvent || (f.Rule == rulebook.BadWeight && f.Severity == results.Error)
}

// isOfOtherReader is true for the rules about a tool that reads Helm's annotations with code of its own.
func isOfOtherReader(rule string) bool {
	return slices.Contains([]string{rulebook.MiscasedEvent, rulebook.MiscasedDeletePolicy, rulebook.MixedAnnotations}, rule)
}

func fromLint(check results.Request, scenario *facts.Scenario) (candidates []candidate) {
	for _, f := range check.Lint {
		// The others only predict harm. Where a step shows it, a guarantee reports the error.
		if f.Severity == results.Error && !isMisread(f) {
			f.Severity = results.Warning
		}
		f.Guarantee, f.Remedies = lintGuarantees[f.Rule].ID, cause.AnnotationRemedies(scenario.Newer, f)
		c := candidate{Finding: f, origin: ofAnnotation}
		if object := scenario.Newer.Get(f.Ref); f.Severity != results.Error && f.Rule != rulebook.WeightTie {
			// Objects with the same annotations have the same mistake.
			c.group = fmt.Sprint(object.Annotations)
		}
		candidates = append(candidates, c)
	}
	return candidates
}
