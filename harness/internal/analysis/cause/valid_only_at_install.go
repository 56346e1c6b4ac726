package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var validOnlyAtInstall = Cause{
	ID:       "valid-only-at-install",
	Doc:      "A template renders a valid object only for the first install",
	Tools:    HelmsCode,
	Breaches: []guarantee.Breach{guarantee.Refused},
	Explain: func(v guarantee.Violation) *Explanation {
		_, wasAccepted := v.Step.Cell.Creation(v.Object)
		isSameChart := v.Step.Cell.SameChart && v.Step.Index > 0
		if !wasAccepted || !isSameChart || !v.Step.Rendered(v.Object).Is(trace.ReadsRevision) || v.Event.Refusal.Reason != trace.ReasonInvalid {
			return nil
		}
		return &Explanation{
			Why:    "The install's rendering was accepted, and the template reads .Release.IsInstall, .Release.IsUpgrade or .Release.Revision.",
			Advice: "Render a valid object in an upgrade too. An uninstall or a rollback uses the hooks as the last upgrade rendered them.",
			Page:   "frozen-release",
		}
	},
}
