package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// refusals are the statuses that a healthy API server gives now and then.
var refusals = []int{trace.StatusConflict, trace.StatusTooManyRequests, trace.StatusServerError}

// ValidateFault checks what needs no chart, and returns the objects that the fault names.
func ValidateFault(f trace.Fault) ([]trace.ID, error) {
	write, err := claim.ParseWrite(f.At)
	if err != nil {
		return nil, err
	}
	var patch map[string]json.RawMessage
	switch {
	case !slices.Contains(trace.Failures, f.Kind) && f.Kind != trace.Edit && f.Kind != trace.Revise:
		return nil, fmt.Errorf("unknown kind %q: write crash, refuse, drop, lag, edit or revise", f.Kind)
	case (f.Kind == trace.Crash) != (f.When != ""), !slices.Contains([]string{"", trace.BeforeWrite, trace.AfterWrite}, f.When):
		return nil, errors.New("a crash, and no other kind, has `when: before` or `when: after`")
	case f.Status != 0 && (f.Kind != trace.Refuse || !slices.Contains(refusals, f.Status)):
		return nil, fmt.Errorf("`status` is for refuse, and is one of %v", refusals)
	case (f.Kind == trace.Lag) != (f.Until != ""):
		return nil, errors.New("a lag, and no other kind, has `until`, such as `until: Job/x succeeds`")
	case (f.Kind == trace.Edit) != (f.Object != ""), (f.Kind == trace.Edit) != (f.Patch != ""):
		return nil, errors.New("an edit, and no other kind, has `object` and `patch`")
	case f.Patch != "" && json.Unmarshal([]byte(f.Patch), &patch) != nil:
		return nil, errors.New(`the patch is a JSON merge patch in quotes, such as '{"data": {"mode": "manual"}}'`)
	case (f.Kind == trace.Revise) != (len(f.Set) > 0):
		return nil, errors.New("revise, and no other kind, has `set`")
	}
	named := []trace.ID{write.Object, f.Object}
	if f.Until != "" {
		until, err := claim.Parse(f.Until)
		if err != nil {
			return nil, err
		}
		named = append(named, until.Objects...)
	}
	return slices.DeleteFunc(named, func(id trace.ID) bool { return id == "" }), nil
}
