package finding

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
)

// ForLint returns the entries about a rule of `lint`, which shares its file with `check`.
func ForLint(accepted []results.Acceptance) []results.Acceptance {
	return slices.DeleteFunc(slices.Clone(accepted), func(entry results.Acceptance) bool { return rulebook.OfCheck()[entry.Rule] != "" })
}

// acceptedFor is the user's reason to live with the finding, or "".
func acceptedFor(f results.Finding, accepted []results.Acceptance) string {
	if at := slices.IndexFunc(accepted, func(entry results.Acceptance) bool { return entry.Covers(f) }); at >= 0 {
		return accepted[at].Reason
	}
	return ""
}
