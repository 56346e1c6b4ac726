package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	lookEvery = 50 * time.Millisecond
	// grace gives Kubernetes' own controllers time to supply what is missing, before a hang is called.
	grace = time.Second
	// resync brings forward the look that Argo CD takes every three minutes. An object with no tracking label,
	// such as a CRD hook, wakes no Application, so a sync that missed it would sleep until then.
	resync = 10 * time.Second
	// longestStep ends a step that keeps changing things without ever ending or repeating itself.
	longestStep = 30 * time.Minute
)

// patience is how long Argo CD may change nothing, with no blocker in the record, before the step is inconclusive.
// It exceeds the 30 s that the garbage collector may take to learn of a new kind.
func (r *release) patience() time.Duration { return r.Timeout + time.Minute }

func (r *release) until(ctx context.Context, what string, done func(*application) bool) error {
	defer r.keepAwake(ctx)()
	return kubeapi.Until(ctx, what, r.patience(), func() error {
		app := r.app()
		if done(app) {
			return nil
		}
		return errors.New(lastWords(app))
	})
}

func lastWords(app *application) string {
	if app == nil {
		return errNoApplication.Error()
	}
	if app.Metadata.DeletionTimestamp != nil {
		return strings.TrimSuffix("the Application is being deleted: "+app.condition("DeletionError"), ": ")
	}
	words := []string{app.Status.OperationState.Message}
	for _, condition := range app.Status.Conditions {
		words = append(words, condition.Type+": "+condition.Message)
	}
	return strings.TrimSpace(strings.Join(words, "\n"))
}

func (r *release) awaitOperation(ctx context.Context, before int, interrupt <-chan struct{}) (engine.Result, error) {
	return r.await(ctx, interrupt, r.syncBlockers, func(app *application) (engine.Result, bool) {
		if app == nil || app.operations == before || app.operating() {
			return engine.Result{}, false
		}
		state := app.Status.OperationState
		if state.Phase == "Succeeded" {
			return engine.Result{Outcome: trace.Succeeded, Message: state.Message}, true
		}
		message := state.Message
		for _, resource := range state.SyncResult.Resources {
			if failed := resource.HookPhase == "Failed" || resource.HookPhase == "Error" || resource.Status == "SyncFailed"; failed && !strings.Contains(message, resource.Message) {
				message += fmt.Sprintf("; %s: %s", resource.traceRef(), resource.Message)
			}
		}
		return engine.Result{Outcome: trace.Failed, Message: message}, true
	})
}

type blockerFinder func(app *application, status snapshot.Status, still time.Duration) []trace.Blocker

// await ends when the operation does, or when the record proves that it never will. Argo CD has no deadline of its own.
// With no shortcuts, a proven hang is watched for a whole timeout more.
func (r *release) await(ctx context.Context, interrupt <-chan struct{}, find blockerFinder, ended func(*application) (engine.Result, bool)) (engine.Result, error) {
	var result engine.Result
	var blockedAt time.Time
	var looping bool
	resyncedAt := time.Now()
	err := record.Watch{Record: r.Record, Every: lookEvery}.Until(ctx, func(look record.Look) (done bool, err error) {
		app := r.app()
		if result, done = ended(app); done {
			return true, nil
		}
		if app != nil && record.Closed(interrupt) && strings.HasPrefix(app.Status.OperationState.Message, "waiting") {
			return false, r.terminate(ctx)
		}
		// A loop never stands still.
		if look.Changed && !looping {
			blockedAt = time.Time{}
		}
		var blockers []trace.Blocker
		if app != nil {
			blockers = find(app, look.Status, look.Still)
		}
		looping = len(blockers) > 0 && blockers[0].Cause == trace.CauseLoop
		if len(blockers) > 0 {
			blockedAt = cmp.Or(blockedAt, time.Now())
			if due := !r.Defaults || time.Since(blockedAt) > r.Timeout; due && r.confirm(ctx, find, blockers, look.Status, look.Still) {
				result = engine.Result{Outcome: trace.Stuck, Message: lastWords(app), Blockers: blockers}
				return true, nil
			}
		}
		if app != nil && look.Still > resync && time.Since(resyncedAt) > resync {
			// A failure here shows as a step that goes nowhere.
			_ = r.refresh(ctx)
			resyncedAt = time.Now()
		}
		if limit := longestStep + 2*r.Timeout; look.Waited > limit {
			return false, fmt.Errorf("the step went on for %s; Argo CD last said: %s", limit, lastWords(app))
		}
		if look.Still > r.patience() && (len(blockers) == 0 || time.Since(blockedAt) > r.patience()) {
			return false, fmt.Errorf("nothing changed for %s, and the record shows no blocker; Argo CD last said: %s", r.patience(), lastWords(app))
		}
		return false, nil
	})
	return result, err
}

// confirm makes Argo CD look again, twice, and checks that nothing came of it. A pause would prove less: on a
// loaded machine the controller may not have run at all.
func (r *release) confirm(ctx context.Context, find blockerFinder, blockers []trace.Blocker, before snapshot.Status, still time.Duration) bool {
	if blockers[0].Cause == trace.CauseLoop {
		return true
	}
	for range 2 {
		started := time.Now()
		if r.refresh(ctx) != nil {
			return false
		}
		// The operation is looked at after the comparison, and takes about as long.
		if kubeapi.Sleep(ctx, 2*time.Since(started)) != nil {
			return false
		}
	}
	if _, err := r.Record.Drain(ctx); err != nil {
		return false
	}
	app, after := r.app(), r.Record.Status()
	return app != nil && after.Activity == before.Activity && reflect.DeepEqual(find(app, after, still), blockers)
}
