package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
)

var onlyHelmRendersIt = Cause{
	ID:       "only-helm-renders-it",
	Doc:      "Helm rendered an object that a first install with no cluster does not",
	Tools:    OwnHooks,
	Breaches: []guarantee.Breach{guarantee.Orphaned},
	Explain: func(v guarantee.Violation) *Explanation {
		return &Explanation{Page: "frozen-release", Group: fmt.Sprint("hook ", v.Step.Object(v.Object).Hook() != "")}
	},
}
