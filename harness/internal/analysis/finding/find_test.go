package finding

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestABlockerWithoutItsOptionalFieldsIsStillAnError(t *testing.T) {
	install := trace.Step{Op: trace.Install, Outcome: trace.Stuck, Blockers: []trace.Blocker{{Cause: trace.CauseMissing}}}
	found := Find(&results.Run{Request: &results.Request{}, Scenarios: []results.Scenario{{}}, Columns: []trace.Column{trace.ParseColumn("argocd@2.14.21")}, Cells: []trace.Cell{{Column: trace.ParseColumn("argocd@2.14.21"), Steps: []trace.Step{install}}}})
	if len(found) != 1 || found[0].Rule != "step-hangs" {
		t.Errorf("got %+v", found)
	}
}
