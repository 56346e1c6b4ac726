package helm

import (
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestWaitsExplainATimeoutOnlyByWhatTheRecordShows(t *testing.T) {
	const timedOut = "context deadline exceeded"
	// Each letter is a second: a change, a busy cluster, a deletion, a blocker, or nothing.
	for _, test := range []struct{ name, seconds, message, want string }{
		{"a quick success", "cbc", "", "no timeout"},
		{"a blocked hook", "cbbbbbbxxxxx", timedOut, "missing"},
		{"a wait for nothing", "cbbb.......", timedOut, "idle"},
		{"a wait for nothing, then the clean-up", "cbbb.......cd", timedOut, "idle"},
		{"a wait for nothing, then a rollback", "c..........cbb", timedOut, "idle"},
		{"a timeout that Helm does not mention", "c...........c", "", "idle"},
		{"a slow cluster", "cbbbbbbbbbbbb", timedOut, "inconclusive"},
		{"a slow Helm, then a slow cluster", "c.......cbbbbbbbbbbbb", timedOut, "inconclusive"},
	} {
		waits := Waits{Timeout: 12 * time.Second}
		for i, letter := range test.seconds {
			look := record.Look{Changed: letter == 'c', Waited: time.Duration(i) * time.Second}
			look.Status = snapshot.Status{Progress: snapshot.Progress{Begun: true}, Busy: letter == 'b' || letter == 'd', Settling: letter == 'd'}
			if letter == 'x' {
				look.Blockers = []trace.Blocker{{Cause: trace.CauseMissing}}
			}
			must.Do(waits.Note(look))
		}
		result, got := engine.Result{Message: test.message}, "no timeout"
		if waits.Explain(&result) != nil {
			got = "inconclusive"
		} else if result.TimedOut {
			got = string(result.Blockers[0].Cause)
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
