package proc

import (
	"context"
	"fmt"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// Limits bound one piece of a child's work.
type Limits struct {
	Time  time.Duration
	Bytes int64
}

// OutOfMemory is the error at the limit on memory.
func (l Limits) OutOfMemory() error {
	return &fault.LimitError{Limit: fmt.Sprintf("%d MiB of memory", l.Bytes>>20)}
}

// Bound waits until done is closed. It kills the child if that passes a limit first, or if ctx ends.
// Memory is watched and not set as an rlimit, since Go reserves far more addresses than it uses.
func (p *Process) Bound(ctx context.Context, limits Limits, done <-chan struct{}) (err error) {
	deadline := time.After(limits.Time)
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for err == nil {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			err = context.Cause(ctx)
		case <-deadline:
			err = &fault.LimitError{Limit: limits.Time.String()}
		case <-ticker.C:
			if residentBytes(p.PID()) > limits.Bytes {
				err = limits.OutOfMemory()
			}
		}
	}
	p.Kill()
	return err
}
