package record

import (
	"context"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
)

// Record is what a Watch looks at.
type Record interface{ Status() snapshot.Status }

// Look is one look at a cell.
type Look struct {
	snapshot.Status
	// Changed is true if anything has changed since the look before.
	Changed bool
	// Still is the time since the last change, and Waited that since the first look.
	Still, Waited time.Duration
}

// Watch is the one loop that looks at a cell again and again, and knows for how long nothing has changed.
type Watch struct {
	Record Record
	// Every is the longest pause. The first ones are shorter, since most waits are.
	Every time.Duration
	// Wake, if set, ends a pause early.
	Wake <-chan struct{}
}

// Until looks until decide says that it is done or fails, or ctx ends.
func (w Watch) Until(ctx context.Context, decide func(Look) (done bool, err error)) error {
	started := time.Now()
	activity, changedAt := -1, started
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, w.Every) {
		look := Look{Status: w.Record.Status(), Waited: time.Since(started)}
		if look.Changed = look.Activity != activity; look.Changed {
			activity, changedAt = look.Activity, time.Now()
		}
		look.Still = time.Since(changedAt)
		if done, err := decide(look); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-w.Wake:
		case <-time.After(pause):
		}
	}
}

// Closed reports whether a signal has been given.
func Closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
