package cause

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var eventHasNoPhase = Cause{
	ID:       "event-has-no-phase",
	Doc:      "Argo CD runs no rollback hook, and pre-delete hooks only from 3.3 on",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.HookSkipped},
	Explain: func(v guarantee.Violation) *Explanation {
		switch v.Step.Op {
		case trace.Uninstall:
			return &Explanation{
				Advice: "Make post-delete its only event, with an account of its own; Argo CD runs pre-delete hooks only from 3.3 on.",
				Page:   "delete-hooks",
				Group:  "delete",
			}
		case trace.Rollback:
			return &Explanation{Why: "Argo CD's rollback runs no hook.", Advice: "Use a plain Job whose name has the version in it.", Page: "rollback-hooks", Group: "rollback"}
		default:
			return nil
		}
	},
}
