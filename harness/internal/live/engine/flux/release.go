package flux

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// release is one HelmRelease, named as its Helm release is.
type release struct {
	*instance
	engine.Target
	// twin marks the name of the account that Flux acts as. No other release has its bindings.
	twin string
	// limit is the timeout of the step under way, and isCutShort true if the user's own is longer.
	limit      time.Duration
	isCutShort bool
	// deployed is the last request that brought a chart, and helmChart the name that it was published under.
	deployed  engine.Request
	helmChart string
	// token is that of the newest request to reconcile.
	token atomic.Pointer[string]
}

func (r *release) Do(ctx context.Context, request engine.Request) (engine.Result, error) {
	how := describe(request)
	fmt.Fprintf(r.Log, "$ %s: %s\n", request.Op, how)
	r.limit, r.isCutShort = timeout(r.Pace), false
	if own := theirs(request).timeoutFor(request.Op); request.HelmRelease.Spec != nil {
		r.limit, r.isCutShort = min(r.limit, own), own > r.limit
	}
	result, err := r.do(ctx, request)
	if err == nil && r.isCutShort && len(result.Blockers) > 0 && result.Blockers[0].Cause == trace.CauseIdle {
		err = fmt.Errorf("the record does not show what Flux waited for, and the release allows more than hookdiff's %s; a longer --timeout may help: %s", r.limit, result.Message)
	}
	result.How = how
	fmt.Fprintf(r.Log, "%s %s\n", result.Outcome, result.Message)
	if err == nil && engine.IsTrouble(result.Message) {
		err = errors.New("helm-controller lost its cluster or its chart: " + result.Message)
	}
	return result, err
}

func (r *release) do(ctx context.Context, request engine.Request) (engine.Result, error) {
	if reason := r.releases.newest(r.Release).lacks(request); reason != "" {
		return engine.Result{Outcome: trace.Unsupported, Message: reason}, nil
	}
	if request.Op == trace.Uninstall {
		return r.uninstall(ctx, request)
	}
	return r.reconcile(ctx, request)
}

// reconcile takes the result of the first reconciliation. Flux goes on to retry some failures for ever.
func (r *release) reconcile(ctx context.Context, request engine.Request) (result engine.Result, err error) {
	if releasesAnew(request) {
		r.deployed = request
		if r.helmChart, err = r.source.publish(ctx, request.Chart); err != nil {
			return result, fmt.Errorf("publishing the chart: %w", err)
		}
	}
	seen, before := len(r.releases.history(r.Release)), r.releases.newest(r.Release)
	if err := r.Revise(ctx, onRelease(request, r.deployed)); err != nil {
		return result, err
	}
	ended, waits, err := r.await(ctx, seen, func(s *state) bool { return s.hasHandled(*r.token.Load()) && s.hasResult() })
	if err != nil {
		return result, err
	}
	if ended == nil {
		return result, errors.New("something else deleted the HelmRelease")
	}
	if result, err = ended.result(); err != nil {
		return result, err
	}
	if result.Outcome != trace.Succeeded {
		err = waits.Explain(&result)
		return result, err
	}
	// A long pause before a success is no timeout here: the controller also waits for its cache, and between two reconciliations.
	if releasesAnew(request) && ended.revision() == before.revision() {
		return result, errors.New("helm-controller dropped the request to upgrade")
	}
	return result, nil
}

// Revise saves the HelmRelease. The step under way then ends when Flux has handled this one.
func (r *release) Revise(ctx context.Context, request engine.Request) error {
	token := rand.Text()
	wanted, err := r.manifestFor(ctx, request, token)
	if err != nil {
		return err
	}
	r.token.Store(&token)
	if err := r.releases.save(ctx, wanted); err != nil {
		return fmt.Errorf("saving the HelmRelease: %w", err)
	}
	return nil
}

func (r *release) manifestFor(ctx context.Context, request engine.Request, token string) (_ manifest, err error) {
	at := newPlace(r.helmChart, request.Release.Name, request.Release.Namespace)
	if at.KubeConfig, err = r.kubeConfig(ctx); err != nil {
		return manifest{}, err
	}
	if at.ServiceAccount, err = r.twinOf(ctx, request.HelmRelease); err != nil {
		return manifest{}, fmt.Errorf("giving Flux the rights of the account: %w", err)
	}
	wanted, err := newManifest(request, at, timeout(r.Pace).String(), token)
	wanted.Metadata.Name = r.Release
	wanted.Spec.layOver(request, timeout(r.Pace))
	wanted.Spec.HealthChecks = healthChecks(request, r.healthy)
	return wanted, cmp.Or(err, r.keepIntegers(ctx, request, &wanted.Spec))
}

// await returns the first state, after those seen, that ends the wait, or nil if the HelmRelease goes first.
func (r *release) await(ctx context.Context, seen int, ends func(*state) bool) (*state, *helm.Waits, error) {
	var ended *state
	waits := &helm.Waits{Timeout: r.limit}
	err := record.Watch{Record: r.Record, Every: 100 * time.Millisecond}.Until(ctx, func(look record.Look) (bool, error) {
		states := r.releases.history(r.Release)[seen:]
		if i := slices.IndexFunc(states, func(s *state) bool { return s == nil || ends(s) }); i >= 0 {
			ended = states[i]
			return true, nil
		}
		if err := waits.Note(look); err != nil {
			return false, fmt.Errorf("helm-controller did not finish: %w", err)
		}
		return false, nil
	})
	return ended, waits, err
}

// Close drops the HelmRelease. Flux does not uninstall one that is suspended.
func (r *release) Close(ctx context.Context) error {
	if err := r.releases.merge(ctx, r.Release, `{"spec":{"suspend":true}}`); err != nil {
		return err
	}
	if err := r.releases.delete(ctx, r.Release); err != nil {
		return err
	}
	// An attempt that is under way could still make objects, after the sweep.
	return kubeapi.Until(ctx, "Flux to let go", 2*timeout(r.Pace)+time.Minute, func() error {
		if r.releases.newest(r.Release) != nil {
			return errors.New("the HelmRelease is still there")
		}
		return nil
	})
}
