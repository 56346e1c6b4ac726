package spec

import (
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestAFaultWithKeysOfAnotherKindIsRefused(t *testing.T) {
	const at = "Job/x is created"
	for want, fault := range map[string]trace.Fault{
		"names no write": {Kind: trace.Drop, At: "Job/x succeeds"},
		"unknown kind":   {Kind: trace.FailOnce, At: at},
		"`when: before`": {Kind: trace.Crash, At: at},
		"`status`":       {Kind: trace.Refuse, At: at, Status: 404},
		"has `until`":    {Kind: trace.Drop, At: at, Until: "Job/x succeeds"},
		"no sentence":    {Kind: trace.Lag, At: at, Until: "later"},
		"`object` and":   {Kind: trace.Edit, At: at, Patch: "{}"},
		"merge patch":    {Kind: trace.Edit, At: at, Object: "ConfigMap/c", Patch: "data: {}"},
		"has `set`":      {Kind: trace.Revise, At: at},
	} {
		if _, err := ValidateFault(fault); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", fault, err, want)
		}
	}
	named, err := ValidateFault(trace.Fault{Kind: trace.Lag, At: " Job/x  is updated again", Until: "Job/y is gone"})
	if err != nil || len(named) != 2 || named[1] != "Job/y" {
		t.Errorf("got %v, %v", named, err)
	}
}
