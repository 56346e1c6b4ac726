package helm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (r *release) Crash() error {
	helm := r.running.Swap(nil)
	if helm == nil {
		return errors.New("helm is not running")
	}
	helm.Kill()
	return nil
}

// Revise runs a second helm to its end. What that says is in the log, and what it does is in the trace.
func (r *release) Revise(ctx context.Context, request engine.Request) (err error) {
	target := r.Target
	if target.Dir, err = os.MkdirTemp(r.Dir, "meanwhile"); err != nil {
		return err
	}
	second, err := r.Open(ctx, target)
	if err == nil {
		_, err = second.Do(ctx, request)
	}
	return err
}

// WayBack goes by the status of the newest revision. Helm refuses to install over any, and to upgrade one that is pending.
func (r *release) WayBack(ctx context.Context, broke engine.Request) (trace.Op, error) {
	unfinished := []string{"list", "--namespace", r.Namespace, "--filter", "^" + regexp.QuoteMeta(r.Release) + "$", "--failed", "--pending", "--output", "json"}
	listing, err := proc.Output(ctx, r.process(unfinished...))
	if err != nil {
		return "", fmt.Errorf("asking for the release's status: %w", err)
	}
	var releases []struct{ Revision string }
	if err := json.Unmarshal([]byte(listing), &releases); err != nil {
		return "", fmt.Errorf("reading the release's status: %w", err)
	}
	switch {
	case len(releases) == 0 || !broke.Op.Deploys():
		return "", nil
	case releases[0].Revision == "1":
		return trace.Uninstall, nil
	default:
		return trace.Rollback, nil
	}
}
