package explore

import (
	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
)

const mostUnexplained = 200

type unexplained struct {
	finding.Break
	Case generate.Case `json:"case"`
}

// countBreaks tests the rules of `check` on the generated charts. It needs the lock.
func (e *explorer) countBreaks(c generate.Case, breaks []finding.Break) {
	counts := e.counts()
	counts.Breaks += len(breaks)
	for _, b := range breaks {
		if b.Explained {
			counts.Explained++
		} else if len(e.Unexplained) < mostUnexplained {
			e.Unexplained = append(e.Unexplained, unexplained{Break: b, Case: c})
		}
	}
}
