package argocd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// letTimePass makes Argo CD render anew, as any commit to the repository does, and syncs only if its automation does.
func (r *release) letTimePass(ctx context.Context, request engine.Request) (engine.Result, error) {
	if err := r.point(ctx, request, true); err != nil {
		return engine.Result{}, err
	}
	if !isAutomated(request.ArgoCD) {
		return engine.Result{Outcome: trace.Succeeded}, nil
	}
	return r.awaitAutomation(ctx, r.earlier, request)
}

// A difference counts once it has outlasted this many comparisons, since Argo CD's cache may lag behind its own writes.
const (
	comparisons     = 4
	comparisonPause = 300 * time.Millisecond
)

// OutOfSync implements engine.Comparer.
func (r *release) OutOfSync(ctx context.Context) ([]trace.Drift, error) {
	if err := cmp.Or(r.catchUp(ctx), r.refresh(ctx)); err != nil {
		return nil, err
	}
	r.isCompared = true
	if err := r.outwaitOldStates(ctx); err != nil {
		return nil, err
	}
	differing := r.app().outOfSync()
	for i := 1; i < comparisons && len(differing) > 0; i++ {
		if err := cmp.Or(kubeapi.Sleep(ctx, time.Duration(i)*comparisonPause), r.refresh(ctx)); err != nil {
			return nil, err
		}
		now := r.app().outOfSync()
		differing = slices.DeleteFunc(differing, func(ref trace.Ref) bool { return !slices.Contains(now, ref) })
	}
	if len(differing) == 0 {
		return nil, nil
	}
	states, err := r.controls.comparedStates(ctx, r.Application)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	var drifts []trace.Drift
	for _, ref := range differing {
		drift := trace.Drift{Ref: ref}
		if at := slices.IndexFunc(states, func(state comparedState) bool { return state.traceRef() == ref }); at >= 0 {
			drift.Fields, drift.Extra = states[at].differences()
		}
		drifts = append(drifts, drift)
	}
	return drifts, nil
}

// outwaitOldStates waits while Argo CD calls an object OutOfSync for a state that the store has left behind.
// It reloads the cluster's schemas after each event of a CRD, so a chart with many keeps it behind for long.
func (r *release) outwaitOldStates(ctx context.Context) error {
	stored := map[trace.Ref]record.Revision{}
	for _, live := range r.Record.Live() {
		stored[live.Ref] = live.Revision
	}
	return kubeapi.Until(ctx, "Argo CD's cache to show what it has applied", r.patience(), func() error {
		differing := r.app().outOfSync()
		if len(differing) == 0 {
			return nil
		}
		states, err := r.controls.comparedStates(ctx, r.Application)
		if errors.Is(err, errors.ErrUnsupported) {
			return nil
		}
		for _, state := range states {
			ref := state.traceRef()
			isLive := slices.ContainsFunc(r.Record.Live(), func(live record.Live) bool { return live.Ref == ref })
			if slices.Contains(differing, ref) && isLive && state.revision() < stored[ref] {
				return cmp.Or(kubeapi.Sleep(ctx, comparisonPause), r.refresh(ctx), fmt.Errorf("it has an earlier state of %s", ref))
			}
		}
		return err
	})
}

// comparedState is an object as `argocd app diff` shows it. Each state is JSON, and null where there is no object.
type comparedState struct {
	resourceRef
	LiveState, NormalizedLiveState, PredictedLiveState, TargetState string
}

// revision is 0 where Argo CD has no live object.
func (s comparedState) revision() record.Revision {
	var live struct {
		Metadata struct {
			ResourceVersion record.Revision `json:"resourceVersion,string"`
		}
	}
	// What does not parse has no revision.
	_ = json.Unmarshal([]byte(s.LiveState), &live)
	return live.Metadata.ResourceVersion
}

func (s comparedState) differences() (fields []string, extra bool) {
	var live, predicted, target map[string]any
	if errors.Join(json.Unmarshal([]byte(s.NormalizedLiveState), &live), json.Unmarshal([]byte(s.TargetState), &target)) != nil || live == nil {
		return nil, false
	}
	if target == nil {
		return nil, true
	}
	if json.Unmarshal([]byte(s.PredictedLiveState), &predicted) != nil {
		return nil, false
	}
	return kube.Differences(live, predicted), false
}

// outOfSync takes a nil Application too.
func (a *application) outOfSync() []trace.Ref {
	if a == nil {
		return nil
	}
	var refs []trace.Ref
	for _, resource := range a.Status.Resources {
		if resource.Status == "OutOfSync" {
			refs = append(refs, resource.traceRef())
		}
	}
	return refs
}
