package helm

import (
	"fmt"
	"regexp"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Helm's timeout bounds each wait, so a Helm that does nothing for much longer is itself not running.
const silenceMargin = 2 * time.Minute

// Waits is what the record shows while Helm's code runs, as a command or inside another tool.
// It cannot be read afterwards: on its way out Helm may delete the blocked hook.
type Waits struct {
	Timeout time.Duration

	stillSince time.Duration
	// longestStill is the longest time in which the cluster owed Helm nothing and nothing changed.
	longestStill time.Duration
	whileStill   []trace.Blocker
	// workSince is true if the cluster had a Job or workload to finish after that time.
	workSince bool
}

// Note takes in a look. It fails once Helm has been silent for longer than any wait of its own.
func (w *Waits) Note(look record.Look) error {
	// Until its first write Helm is starting up, which a loaded machine can draw out.
	if look.Changed || look.Busy || !look.Begun {
		w.stillSince = look.Waited
	}
	if still := look.Waited - w.stillSince; still > w.longestStill {
		w.longestStill, w.whileStill, w.workSince = still, look.Blockers, false
	} else if look.Busy && !look.Settling {
		w.workSince = true
	}
	if look.Still > 2*w.Timeout+silenceMargin {
		return fmt.Errorf("it changed nothing for %s", look.Still.Round(time.Second))
	}
	return nil
}

var timeoutInMessage = regexp.MustCompile(`timed out waiting|timeout waiting for|context deadline exceeded|would exceed context deadline`)

// Explain says in the result whether Helm reached its timeout, and what for. It fails if the cluster may just have been slow.
func (w *Waits) Explain(result *engine.Result) error {
	// Some releases wait the timeout out and then go on without a word.
	result.TimedOut = timeoutInMessage.MatchString(result.Message) || w.longestStill >= w.Timeout*9/10
	switch {
	case !result.TimedOut:
	case len(w.whileStill) > 0 && w.longestStill >= w.Timeout/4:
		result.Blockers = w.whileStill
	case w.longestStill >= w.Timeout*3/4, w.longestStill >= w.Timeout/2 && !w.workSince:
		// A shorter pause with work after it is a Helm that got no CPU, and then timed out on that work.
		result.Blockers = []trace.Blocker{{Cause: trace.CauseIdle, Message: "Helm waited although everything that it had started was over"}}
	default:
		return fmt.Errorf("helm reached its %s timeout with no blocker in the record; a longer --timeout may help: %s", w.Timeout, result.Message)
	}
	return nil
}
