package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var upgradeHookInFirstSync = Cause{
	ID:       "upgrade-hook-in-first-sync",
	Doc:      "Argo CD runs upgrade hooks in the first sync too, before the plain objects exist",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.MadeTooLate},
	Explain: func(v guarantee.Violation) *Explanation {
		hook := v.Step.Object(v.Related[0])
		if v.Step.Op != trace.Install || !hook.Has(trace.HelmHook, "pre-upgrade") || hook.Has(trace.HelmHook, "pre-install") {
			return nil
		}
		return &Explanation{
			Message:  fmt.Sprintf("the upgrade hook %s also runs at the first sync, before %s exists.", hook.Ref, v.Object),
			Advice:   supplyEarlier(hook, v.Step.Object(v.Object)),
			Page:     "every-sync",
			Remedies: supplyHook(v.Step.Chart, hook),
		}
	},
}
