package finding

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func (a *analysis) leftovers(s *subject, in step) (reports []report) {
	if in.Op != trace.Uninstall || in.Outcome != trace.Succeeded {
		return nil
	}
	for _, object := range s.cell.Objects {
		story := s.stories[object.Ref]
		made := slices.IndexFunc(story, func(p results.Proof) bool { return p.Action == trace.Created && p.ByEngine() })
		if made < 0 || !slices.Contains(in.After[in.Namer.Object(object)], story[len(story)-1].UID) {
			continue
		}
		r := report{rule: LeftBehind, severity: results.Warning, ref: object.Ref, kind: "leftovers",
			message: fmt.Sprintf("%s is still there after the uninstall.", object.Ref),
			fix:     fmt.Sprintf("Set %s: %s,%s if only hooks need it, and else make it a plain object.", trace.HelmPolicy, trace.BeforeHookCreation, trace.HookSucceeded)}
		if object.IsKept() || object.Kind == "CustomResourceDefinition" || object.Hook() == "" {
			r.severity, r.fix = results.Info, "Nothing, if that is meant."
		}
		r.proof = story[made : made+1]
		reports = append(reports, r)
	}
	return reports
}
