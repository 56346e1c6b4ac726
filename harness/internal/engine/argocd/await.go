package argocd

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

const (
	lookEvery = 50 * time.Millisecond
	// quiet gives Kubernetes' own controllers time to supply what is missing, before a hang is called.
	quiet = time.Second
	// resync brings forward the look that Argo CD takes every three minutes. An object with no tracking label,
	// such as a CRD hook, wakes no Application, so a sync that missed it would sleep until then.
	resync = 10 * time.Second
	// longestStep ends a step that keeps changing things without ever ending or repeating itself.
	longestStep = 30 * time.Minute
	// hookFinalizer is Argo CD's to remove, so it blocks only once Argo CD has plainly given up on it.
	hookFinalizer = "argocd.argoproj.io/hook-finalizer"
)

// patience is how long Argo CD may change nothing, with no blocker in the record, before the step is inconclusive.
// It exceeds the 30 s that the garbage collector may take to learn of a new kind.
func (r *release) patience() time.Duration { return r.Timeout + time.Minute }

func (r *release) until(ctx context.Context, what string, done func(*application) bool) error {
	return kube.Until(ctx, what, r.patience(), func() error {
		app := r.app()
		if done(app) {
			return nil
		}
		return errors.New(lastWords(app))
	})
}

func lastWords(app *application) string {
	if app == nil {
		return "the Application does not exist"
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

type blockerFinder func(app *application, status record.Status, still time.Duration) []trace.Blocker

// await ends when the operation does, or when the record proves that it never will. Argo CD has no deadline of its own.
func (r *release) await(ctx context.Context, interrupt <-chan struct{}, find blockerFinder, ended func(*application) (engine.Result, bool)) (engine.Result, error) {
	activity, started := -1, time.Now()
	changedAt, resyncedAt := started, started
	for {
		app := r.app()
		if result, done := ended(app); done {
			return result, nil
		}
		if app != nil && closed(interrupt) && strings.HasPrefix(app.Status.OperationState.Message, "waiting") {
			if err := r.terminate(ctx); err != nil {
				return engine.Result{}, err
			}
			continue
		}
		status := r.Record.Status()
		if status.Activity != activity {
			activity, changedAt = status.Activity, time.Now()
		}
		still := time.Since(changedAt)
		if app != nil {
			if blockers := find(app, status, still); len(blockers) > 0 && r.confirm(ctx, find, blockers, status, still) {
				return engine.Result{Outcome: trace.Stuck, Message: lastWords(app), Blockers: blockers}, nil
			}
		}
		if app != nil && still > resync && time.Since(resyncedAt) > resync {
			// A failure here shows as a step that goes nowhere.
			_ = r.refresh(ctx)
			resyncedAt = time.Now()
		}
		if time.Since(started) > longestStep {
			return engine.Result{}, fmt.Errorf("the step went on for %s; Argo CD last said: %s", longestStep, lastWords(app))
		}
		if still > r.patience() {
			return engine.Result{}, fmt.Errorf("nothing changed for %s, and the record shows no blocker; Argo CD last said: %s", r.patience(), lastWords(app))
		}
		if err := kube.Sleep(ctx, lookEvery); err != nil {
			return engine.Result{}, err
		}
	}
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// confirm makes Argo CD look again, twice, and checks that nothing came of it. A pause would prove less: on a
// loaded machine the controller may not have run at all.
func (r *release) confirm(ctx context.Context, find blockerFinder, blockers []trace.Blocker, before record.Status, still time.Duration) bool {
	if blockers[0].Cause == trace.CauseLoop {
		return true
	}
	for range 2 {
		started := time.Now()
		if r.refresh(ctx) != nil {
			return false
		}
		// The operation is looked at after the comparison, and takes about as long.
		if kube.Sleep(ctx, 2*time.Since(started)) != nil {
			return false
		}
	}
	if _, err := r.Record.Drain(ctx); err != nil {
		return false
	}
	app, after := r.app(), r.Record.Status()
	return app != nil && after.Activity == before.Activity && reflect.DeepEqual(find(app, after, still), blockers)
}

func (r *release) binds(blocker trace.Blocker, still time.Duration) bool {
	return !strings.Contains(blocker.Message, hookFinalizer) || still > r.Timeout
}

// syncBlockers returns the blocked objects that Argo CD itself says it waits for.
func (r *release) syncBlockers(app *application, status record.Status, still time.Duration) []trace.Blocker {
	state := app.Status.OperationState
	// Argo CD 2 has no words of its own for the wait until an old hook is gone.
	awaitsDeletion := strings.Contains(state.Message, "deletion") || state.Message == "one or more tasks are running"
	if still < quiet || status.Busy || state.Phase != "Running" || (!awaitsDeletion && !strings.HasPrefix(state.Message, "waiting")) {
		return nil
	}
	var awaited []trace.Ref
	var blockers []trace.Blocker
	for _, resource := range state.SyncResult.Resources {
		if resource.HookPhase != "Running" {
			continue
		}
		// Argo CD gives a cluster-scoped object the destination's namespace.
		ref, unscoped := resource.traceRef(), trace.Ref{Kind: resource.Kind, Name: resource.Name}
		awaited = append(awaited, ref, unscoped)
		if !r.Record.Exists(ref) && !r.Record.Exists(unscoped) && still > 3*quiet {
			blockers = append(blockers, trace.Blocker{Ref: ref, Cause: trace.CauseVanished, Message: "it is gone, and Argo CD still waits for it"})
		}
	}
	for _, blocker := range status.Blockers {
		forDeletion := blocker.Cause == trace.CauseFinalizer && awaitsDeletion
		if (forDeletion || slices.Contains(awaited, blocker.Ref)) && r.binds(blocker, still) {
			blockers = append(blockers, blocker)
		}
	}
	return blockers
}

// staleCache is the error of deleting what is gone already, which passes by itself.
var staleCache = regexp.MustCompile(`^\S+ "[^"]+" not found$`)

// deletionBlockers has no list of Argo CD's to go by, so it counts only what a deletion can wait for.
func (r *release) deletionBlockers(app *application, status record.Status, still time.Duration) []trace.Blocker {
	var blockers []trace.Blocker
	for _, blocker := range status.Blockers {
		if blocker.Cause == trace.CauseLoop {
			return []trace.Blocker{blocker}
		}
		if (blocker.Cause == trace.CauseFinalizer || status.Fresh[blocker.Ref]) && r.binds(blocker, still) {
			blockers = append(blockers, blocker)
		}
	}
	if problem := app.condition("DeletionError"); problem != "" && len(blockers) == 0 && !staleCache.MatchString(problem) {
		blockers = []trace.Blocker{{Cause: trace.CauseFailed, Message: "every attempt ends with: " + problem}}
	}
	if still < 3*quiet || status.Busy {
		return nil
	}
	return blockers
}
