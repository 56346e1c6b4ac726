package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var installOnlyObject = Cause{
	ID:       "install-only-object",
	Doc:      "A template renders an object only when .Release.IsInstall is true",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.DataDeleted, guarantee.Removed, guarantee.RenderedOnce, guarantee.DeletedTooEarly},
	Explain: func(v guarantee.Violation) *Explanation {
		object := v.Step.Rendered(v.Object)
		if v.Step.Op != trace.Upgrade || !object.Is(trace.InstallOnly) {
			return nil
		}
		return &Explanation{
			Why:      "The template renders it only for a first install.",
			Advice:   "Render it every time: do not let .Release.IsInstall or .Release.Revision decide whether it exists. Or mark it " + trace.HelmKeep + ": keep.",
			Page:     "frozen-release",
			Remedies: []edit.Remedy{markKeep(object)},
		}
	},
}
