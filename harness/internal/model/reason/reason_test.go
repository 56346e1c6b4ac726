package reason

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestAFieldKeepsItsIndexAndAKeyThatIsAName(t *testing.T) {
	for path, want := range map[string]string{"spec.containers[0].env[12]": "spec.containers[0].env[12]", "data[1 secret]]": "data[*]", "spec.a[0].b[tls.crt]": "spec.a[0].b[tls.crt]"} {
		if got := Field(path, "", "").Path; got != want {
			t.Errorf("%s became %s", path, got)
		}
	}
}

func TestASavedMessageGivesItsReasonAndAStoredOneStays(t *testing.T) {
	job := trace.Ref{Kind: "Job", Name: "migrate"}
	stored := &trace.Refusal{Reason: trace.ReasonForbidden}
	cell := trace.Cell{Steps: []trace.Step{{Outcome: trace.Failed, Message: `cannot patch "migrate" with kind Job`, Events: []trace.Event{
		{Action: trace.Rejected, Ref: job, Message: `Job.batch "migrate" is invalid: spec.template: Invalid value: {}: field is immutable`},
		{Action: trace.Rejected, Ref: trace.Ref{Kind: "Secret", Name: "db"}, Message: "already exists", Refusal: stored},
	}}}}
	step := Complete(cell, []trace.Object{{Ref: job}}).Steps[0]
	got := []any{step.Failure, step.Events[0].Refusal, step.Events[1].Refusal}
	want := []any{
		&trace.Failure{Object: &job, Named: []trace.Ref{job}, Refused: []trace.Ref{job}},
		&trace.Refusal{Reason: trace.ReasonInvalid, Fields: []trace.RefusedField{{Immutable: true}}},
		stored,
	}
	if diff := cmp.Diff(want, got); diff != "" || cell.Steps[0].Failure != nil || cell.Steps[0].Events[0].Refusal != nil {
		t.Errorf("the cell was changed, or:\n%s", diff)
	}
}
