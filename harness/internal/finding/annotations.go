package finding

import (
	"github.com/hookdiff/hookdiff/harness/internal/lint"
	"github.com/hookdiff/hookdiff/harness/internal/results"
)

func isMisread(f results.Finding) bool {
	return f.Rule == lint.UnknownEvent || f.Rule == lint.MiscasedEvent || (f.Rule == lint.BadWeight && f.Severity == results.Error)
}

// misreadAnnotations are those that an engine does not read as they are meant, which explains whatever the object then does.
func misreadAnnotations(a *analysis) []candidate { return a.fromLint(isMisread) }

func riskyAnnotations(a *analysis) []candidate {
	return a.fromLint(func(f results.Finding) bool {
		return !isMisread(f) && f.Rule != lint.WeightTie && f.Rule != lint.MixedAnnotations
	})
}

func weightTies(a *analysis) []candidate {
	return a.fromLint(func(f results.Finding) bool { return f.Rule == lint.WeightTie })
}

func mixedAnnotations(a *analysis) []candidate {
	return a.fromLint(func(f results.Finding) bool { return f.Rule == lint.MixedAnnotations })
}

func (a *analysis) fromLint(wanted func(results.Finding) bool) []candidate {
	var candidates []candidate
	for _, f := range a.check.Lint {
		if !wanted(f) {
			continue
		}
		// These predict harm. Where a step shows it, another rule reports the error.
		if f.Severity == results.Error && (f.Rule == lint.UnknownDeletePolicy || f.Rule == lint.KeepOnHook || f.Rule == lint.WeightTie) {
			f.Severity = results.Warning
		}
		candidates = append(candidates, candidate{Finding: f})
	}
	return candidates
}
