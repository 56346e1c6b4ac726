package kubeapi

import (
	"context"
	"fmt"
	"time"
)

// Until polls ready until it returns nil. When time runs out, the error says what was last seen.
func Until(ctx context.Context, what string, limit time.Duration, ready func() error) error {
	deadline := time.Now().Add(limit)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 40*time.Millisecond) {
		err := ready()
		if err == nil {
			return nil
		}
		if ctx.Err() == nil && time.Now().After(deadline) {
			return fmt.Errorf("waited %s for %s: %w", limit, what, err)
		}
		if err := Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// Sleep pauses, unless ctx ends first.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pause):
		return nil
	}
}
