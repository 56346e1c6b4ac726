package flux

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// uninstall deletes the HelmRelease. After a failure Flux tries again without end, so a second attempt tells the two
// cases apart: if Helm has dropped its record, the HelmRelease goes and the step has failed; if not, the step is stuck.
func (r *release) uninstall(ctx context.Context, request engine.Request) (engine.Result, error) {
	states := r.releases.history(r.Release)
	seen := len(states)
	isGone := seen == 0 || states[seen-1] == nil
	if isGone && request.IsRetry {
		return engine.Result{Outcome: trace.Succeeded, Message: "Flux has tried again by itself"}, nil
	}
	if isGone {
		return engine.Result{Outcome: trace.Failed, Message: "the HelmRelease does not exist"}, nil
	}
	if patch := uninstallPatch(request.Helm); patch != "" {
		if err := r.releases.merge(ctx, r.Release, patch); err != nil {
			return engine.Result{}, err
		}
	}
	result, err := r.firstAttempt(ctx, seen, states[seen-1])
	if err != nil || result.Outcome == trace.Succeeded {
		return result, err
	}
	token, err := r.askAgain(ctx)
	if err != nil {
		return result, err
	}
	again, _, err := r.await(ctx, seen, func(s *state) bool { return s.hasHandled(token) && s.uninstallFailure() != "" })
	if err != nil || again == nil {
		return result, err
	}
	return stuck(result, again.uninstallFailure(), r.Record.Snapshot()), nil
}

func (r *release) askAgain(ctx context.Context) (token string, err error) {
	token = rand.Text()
	return token, r.releases.merge(ctx, r.Release, fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, requestedAt, token))
}

// firstAttempt is the step's first. An earlier step may have left the HelmRelease with a failure, which is none of this one's.
func (r *release) firstAttempt(ctx context.Context, seen int, before *state) (result engine.Result, err error) {
	var token string
	if before.isDeleting() {
		token, err = r.askAgain(ctx)
	} else {
		err = r.releases.delete(ctx, r.Release)
	}
	if err != nil {
		return result, err
	}
	failed, waits, err := r.await(ctx, seen, func(s *state) bool {
		failure := s.uninstallFailure()
		return failure != "" && (failure != before.uninstallFailure() || s.hasHandled(token))
	})
	if err != nil {
		return result, err
	}
	result.Outcome = trace.Succeeded
	if failed != nil {
		result = engine.Result{Outcome: trace.Failed, Message: failed.uninstallFailure()}
	}
	err = waits.Explain(&result)
	return result, err
}

// stuck adds the hooks that each attempt makes anew to what blocked the first.
func stuck(first engine.Result, failure string, seen snapshot.Snapshot) engine.Result {
	result := engine.Result{Outcome: trace.Stuck, Message: failure, Blockers: first.Blockers}
	for _, object := range seen.Objects {
		if object.Creations > 1 && object.Owner == "" {
			result.Blockers = append(result.Blockers, snapshot.Loop(object.Ref))
		}
	}
	if len(result.Blockers) == 0 {
		result.Blockers = []trace.Blocker{{Cause: trace.CauseFailed, Message: "every attempt ends with: " + failure}}
	}
	return result
}
