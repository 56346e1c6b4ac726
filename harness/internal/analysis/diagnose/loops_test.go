package diagnose

import (
	"fmt"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestManyHooksOfOneGenerateNameAreAFlood(t *testing.T) {
	hook := snapshot.Object{GenerateName: "clean-", IsHook: true, Fresh: true}
	for name, c := range map[string]struct {
		object snapshot.Object
		count  int
		want   string
	}{
		"many":               {hook, 25, "[Job/clean-*]"},
		"a few":              {hook, floodCount - 1, "[]"},
		"of an earlier step": {snapshot.Object{GenerateName: "clean-", IsHook: true}, 25, "[]"},
		"a controller's":     {snapshot.Object{GenerateName: "clean-", IsHook: true, Fresh: true, Owner: "cron"}, 25, "[]"},
		"with names":         {snapshot.Object{IsHook: true, Fresh: true}, 25, "[]"},
	} {
		var seen snapshot.Snapshot
		for i := range c.count {
			c.object.Ref, c.object.UID = trace.Ref{Kind: "Job", Name: fmt.Sprint("clean-", i)}, fmt.Sprint(i)
			seen.Objects = append(seen.Objects, c.object)
		}
		status := Of(seen)
		var got []trace.Ref
		for _, flood := range status.Floods {
			got = append(got, flood.Ref)
		}
		if fmt.Sprint(got) != c.want || status.Looping() != (len(got) > 0) || len(status.Blockers) > 0 {
			t.Errorf("%s: got %+v", name, status)
		}
	}
}

func TestRoundsDuringAnotherJobsRunAreNoLoop(t *testing.T) {
	for name, c := range map[string]struct {
		other snapshot.Object
		want  bool
	}{
		"it still runs":               {snapshot.Object{}, false},
		"it ended in the third round": {snapshot.Object{Ended: true, Changed: 35}, false},
		"it ended in the first":       {snapshot.Object{Ended: true, Changed: 15}, true},
		"it is suspended":             {snapshot.Object{Suspension: "suspend"}, true},
	} {
		c.other.Ref, c.other.UID, c.other.Fresh, c.other.Creations = trace.Ref{Kind: "Job", Name: "drain"}, "drain", true, 1
		objects := []snapshot.Object{c.other}
		for round := range uint64(5) {
			objects = append(objects, snapshot.Object{Ref: trace.Ref{Kind: "Job", Name: "backup"}, UID: fmt.Sprint(round), Fresh: true, Gone: true, Born: 10 + 10*round})
		}
		objects[5].Creations = 5
		if got := Of(snapshot.Snapshot{Objects: objects}).Looping(); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
