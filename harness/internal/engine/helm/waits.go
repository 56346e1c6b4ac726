package helm

import (
	"context"
	"fmt"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/proc"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

const (
	lookEvery = 200 * time.Millisecond
	// Helm's timeout bounds each wait, so a Helm that does nothing for much longer is itself not running.
	silenceMargin = 2 * time.Minute
)

// waits is what the record showed while Helm ran. It cannot be read afterwards: on its way out Helm may delete the blocked hook.
type waits struct {
	interrupted bool
	// longestStill is the longest time in which the cluster owed Helm nothing and nothing changed.
	longestStill time.Duration
	whileStill   []trace.Blocker
}

// attend waits for Helm to end by itself.
func (r *release) attend(ctx context.Context, helm *proc.Process, interrupt <-chan struct{}) (waits, error) {
	var w waits
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	activity, changedAt, stillSince := r.Record.Status().Activity, time.Now(), time.Now()
	for {
		select {
		case <-interrupt:
			helm.Interrupt()
			w.interrupted, interrupt = true, nil
		case <-helm.Done():
			return w, helm.Wait(ctx)
		case <-ctx.Done():
			return w, helm.Wait(ctx)
		case now := <-ticker.C:
			status := r.Record.Status()
			if status.Activity != activity {
				activity, changedAt, stillSince = status.Activity, now, now
			} else if status.Busy || !status.Begun {
				// Until its first write Helm is starting up, which a loaded machine can draw out.
				stillSince = now
			}
			if still := now.Sub(stillSince); still > w.longestStill {
				w.longestStill, w.whileStill = still, status.Blockers
			}
			if now.Sub(changedAt) > 2*r.Timeout+silenceMargin {
				helm.Kill()
				return w, fmt.Errorf("it changed nothing for %s", now.Sub(changedAt).Round(time.Second))
			}
		}
	}
}

// blockers explains a timeout, or returns nil if the cluster may just have been slow.
func (w waits) blockers(timeout time.Duration) []trace.Blocker {
	switch {
	case len(w.whileStill) > 0 && w.longestStill >= timeout/4:
		return w.whileStill
	case w.longestStill >= timeout/2:
		return []trace.Blocker{{Cause: trace.CauseIdle, Message: "Helm waited although everything that it had started was over"}}
	default:
		return nil
	}
}
