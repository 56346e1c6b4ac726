package run

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// markUnrendered tells, of each refused field, whether the chart sets it. The renderings are at hand only now.
func markUnrendered(cell *trace.Cell, s *scenario.Scenario) {
	for i, step := range cell.Steps {
		for _, e := range step.Events {
			if e.Refusal == nil {
				continue
			}
			d, isRendered := chart.ByRef(s.Steps[i].Documents)[e.Ref]
			if !isRendered {
				continue
			}
			for j, field := range e.Refusal.Fields {
				isSet := slices.ContainsFunc(kube.Places(d.Content.Object, field.Path), func(place kube.Place) bool { return place.Value() != nil })
				e.Refusal.Fields[j].NotRendered = !isSet && field.Reason == trace.FieldForbidden
			}
		}
	}
}
