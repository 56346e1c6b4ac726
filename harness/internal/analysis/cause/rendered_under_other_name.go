package cause

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var renderedUnderOtherName = Cause{
	ID:       "rendered-under-other-name",
	Doc:      "A workload names an object that the chart lacks, while another of that kind is used by nothing",
	Breaches: []guarantee.Breach{guarantee.NeverMade},
	Explain: func(v guarantee.Violation) *Explanation {
		if v.Step.Chart.Has(v.Object) {
			return nil
		}
		unused := v.Step.Chart.Where(func(o trace.Object) bool {
			return o.Kind == v.Object.Kind && o.Template != "" && !o.IsTest() && len(v.Step.Chart.Users(o.Ref)) == 0
		})
		if len(unused) != 1 {
			return nil
		}
		return &Explanation{
			Why:    fmt.Sprintf("The chart renders %s, which no workload uses.", unused[0].Ref),
			Advice: fmt.Sprintf("If that one is meant, give both the same name. Otherwise add %s to the chart, or pass it with --setup if the cluster has it already.", v.Object),
		}
	},
}
