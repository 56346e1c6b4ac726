package finding

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// harmless offers every divergence. The merge keeps those on objects that nothing else explains.
func harmless(a *analysis) []candidate {
	// Where a step broke, the differences are only how far each engine got.
	if slices.ContainsFunc(a.subjects, func(s *subject) bool { return slices.ContainsFunc(s.steps, step.broke) }) {
		return nil
	}
	refs := map[trace.ID]trace.Ref{}
	for _, s := range a.subjects {
		for ref, object := range s.objects {
			refs[s.cell.Namer().Object(object)] = ref
		}
	}
	var candidates []candidate
	for _, d := range a.divergences {
		ref, known := refs[d.Object]
		if !known {
			continue
		}
		source, _ := a.source(ref)
		candidates = append(candidates, candidate{Finding: results.Finding{
			Rule:     HarmlessDifference,
			Severity: results.Info,
			Ref:      ref,
			Message:  fmt.Sprintf("In the %s, %s", d.Step, d.Sentence),
			Columns:  d.Between[:],
			Step:     d.Step,
			Template: source.Template,
			Line:     source.Line,
		}})
	}
	return candidates
}
