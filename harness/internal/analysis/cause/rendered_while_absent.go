package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var renderedWhileAbsent = Cause{
	ID:       "rendered-while-absent",
	Doc:      "A template renders an object only while `lookup` finds none",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.Removed, guarantee.RenderedOnce, guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		if v.Step.Op != trace.Upgrade || !object.Is(trace.LooksUp) || !v.Step.Chart.Has(v.Object) || v.Step.Cell.IsEverHook(v.Object) {
			return nil
		}
		always := edit.Remedy{Title: "Render the live object where `lookup` finds one", Edits: []edit.Edit{{Op: edit.OpRenderAlways, Object: v.Object}}}
		return &Explanation{
			Why:      "The template renders it only while `lookup` finds none.",
			Advice:   "Render it every time, with the data that `lookup` finds if there is any.",
			Page:     "empty-lookup",
			Remedies: []edit.Remedy{always, markKeep(object)},
		}
	},
}
