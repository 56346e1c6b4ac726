package explore

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// causeOf says why the sighting's step broke, or is "" if the rules of `check` cannot tell. Charts of many shapes break for one cause.
func causeOf(seen signature.Sighting, recordings []expected.Recording, breaks []finding.Break) string {
	if !seen.IsOfOutcome() {
		return ""
	}
	facts := map[trace.Column]expected.Facts{}
	for _, r := range recordings {
		if slices.Contains(seen.Columns, r.Column) {
			facts[r.Column] = r.Steps[seen.Step]
		}
	}
	var causes []string
	for _, b := range breaks {
		if own, isOwn := facts[b.Column]; !isOwn || own.Step != b.Step {
			continue
		}
		if !b.Explained {
			return ""
		}
		causes = append(causes, b.Cause)
		// That the other tool survives the object is another mechanism than that it never touches it.
		for column, other := range facts {
			if column != b.Column && len(other.Lives[b.Object]) > 0 {
				causes = append(causes, "both touch it")
			}
		}
	}
	if len(causes) == 0 {
		return ""
	}
	// Helm runs the hooks of a rollback as it runs those of an upgrade.
	symptom := strings.Replace(seen.Symptom, "rollback:", "deploy:", 1)
	return symptom + "; " + strings.Join(causes, "; ")
}
