package finding

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestABlockerWithoutItsOptionalFieldsIsStillAnError(t *testing.T) {
	install := trace.Step{Op: trace.Install, Outcome: trace.Stuck, Blockers: []trace.Blocker{{Cause: trace.CauseMissing}}}
	found := Find(example{steps: steps{argocd: {install}}}.run())
	if len(found) != 1 || found[0].Rule != "step-hangs" {
		t.Errorf("got %+v", found)
	}
}
