package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// group makes one finding of those that have the same group, so that a cause is told once however many objects it touches.
// It comes after the acceptances are known, since accepting one object accepts no other.
func group(candidates []candidate) []candidate {
	type key struct {
		group, rule, cause, columns, accepted string
		severity                              results.Severity
		isGuess                               bool
	}
	var groups [][]candidate
	positions := map[key]int{}
	for _, c := range candidates {
		same := key{c.group, c.Rule, c.Cause, fmt.Sprint(c.Columns), c.Accepted, c.Severity, c.violation.Guess != nil}
		at, isKnown := positions[same]
		if !isKnown || c.group == "" {
			at = len(groups)
			positions[same] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	var grouped []candidate
	for _, members := range groups {
		// An engine may handle objects side by side, so their order in a trace is chance.
		slices.SortStableFunc(members, func(x, y candidate) int { return cmp.Compare(x.String(), y.String()) })
		first := members[0]
		for _, c := range members[1:] {
			if !slices.Contains(first.Objects(), c.Ref) {
				first.Others = append(first.Others, c.Ref)
				first.Remedies = joinRemedies(first.Remedies, c.Remedies)
			}
		}
		grouped = append(grouped, first)
	}
	return grouped
}

// joinRemedies adds the edits of each further remedy to the first of the same kind.
func joinRemedies(remedies, more []edit.Remedy) []edit.Remedy {
	remedies = slices.Clone(remedies)
	for i := range min(len(remedies), len(more)) {
		remedies[i].Edits = appendNew(remedies[i].Edits, more[i].Edits...)
	}
	return remedies
}
