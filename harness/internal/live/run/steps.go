package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (c *cellRun) runSteps(ctx context.Context) error {
	for i, step := range c.scenario.Steps {
		recorded := &c.cell.Steps[i]
		started := time.Now()
		release, result, err := c.runStep(ctx, i)
		recorded.How, recorded.Seconds = result.How, seconds(started)
		if recorded.Fault != nil && recorded.Fault.Fired {
			recorded.How += "; injected: " + recorded.Fault.String()
		}
		recorded.How += howRetried(recorded.Earlier)
		if err != nil {
			recorded.Message = err.Error()
			return fmt.Errorf("%s: %w", step.Label(), err)
		}
		recorded.Outcome, recorded.Message, recorded.TimedOut = result.Outcome, result.Message, result.TimedOut
		recorded.Blockers, recorded.Excluded, recorded.Automated = result.Blockers, result.Excluded, result.Automated
		if recorded.Drift, err = c.compareAgain(ctx, release, i); err != nil {
			return fmt.Errorf("comparing after the %s: %w", step.Label(), err)
		}
		for _, drift := range recorded.Drift {
			recorded.OutOfSync = append(recorded.OutOfSync, drift.Ref)
		}
		if c.scenario.IsUsers() && recorded.Broke() {
			// The later steps would only repeat its cause.
			skip(c.cell.Steps[i+1:], "the "+step.Label()+" did not succeed")
			break
		}
	}
	return nil
}

// compareAgain asks for drift after the last sync of a row.
func (c *cellRun) compareAgain(ctx context.Context, release engine.Release, index int) ([]trace.Drift, error) {
	syncs := func(step trace.Step) bool { return step.Op.Deploys() || step.Op == trace.Wait }
	steps := c.cell.Steps[index:]
	isLast := syncs(steps[0]) && (len(steps) == 1 || !syncs(steps[1]) || steps[1].Release != steps[0].Release)
	comparer, compares := release.(engine.Comparer)
	if !c.scenario.IsUsers() || !compares || !isLast || steps[0].Outcome != trace.Succeeded {
		return nil, nil
	}
	return comparer.OutOfSync(ctx)
}

func skip(steps []trace.Step, why string) {
	for i := range steps {
		steps[i].Outcome, steps[i].Message = trace.Skipped, why
	}
}

func (c *cellRun) runStep(ctx context.Context, index int) (engine.Release, engine.Result, error) {
	step := c.scenario.Steps[index]
	release, err := c.releaseAt(ctx, index)
	if err == nil {
		err = c.deleteFirst(ctx, step)
	}
	if err == nil && index > 0 {
		err = cmp.Or(c.putBeside(ctx, index), c.runCompanions(ctx, index, true))
	}
	if err != nil {
		return nil, engine.Result{}, err
	}
	for tries := 1; ; tries++ {
		result, end, err := c.attempt(ctx, release, index)
		if err != nil {
			return release, result, err
		}
		if !result.Outcome.Broke() || tries >= step.Attempts {
			c.endStep(end)
			return release, result, nil
		}
		c.endAttempt(index, "", result, end)
		if err := c.undo(ctx, release, index); err != nil {
			return release, result, err
		}
	}
}

func (c *cellRun) requestFor(index int) engine.Request {
	step := c.scenario.Steps[index]
	request := engine.NewRequest(step)
	request.Release = step.Release.In(c.release)
	request.TakesOver = c.takesOver(index)
	request.IsRetry = len(c.cell.Steps[index].Earlier) > 0
	return request
}

// attempt also returns the revision at which all that it started has ended.
func (c *cellRun) attempt(ctx context.Context, release engine.Release, index int) (engine.Result, record.Revision, error) {
	step, request := c.scenario.Steps[index], c.requestFor(index)
	if step.InterruptWhen != "" {
		watchCtx, stop := context.WithCancel(ctx)
		defer stop()
		request.Interrupt = c.signalWhen(watchCtx, step.InterruptWhen)
	}
	var result engine.Result
	var err error
	if step.Fault != nil && !request.IsRetry {
		result, err = c.doWithFault(ctx, release, index, request)
	} else {
		result, err = do(ctx, release, c.engines[index], request)
	}
	if err == nil {
		err = cmp.Or(c.runCompanions(ctx, index, false), c.prune(ctx, index))
	}
	if err != nil {
		return result, 0, err
	}
	if c.site.place.NoConversion && strings.Contains(result.Message, "conversion webhook") {
		return result, 0, errors.New("a request came before the simulated node had switched a conversion webhook off: " + result.Message)
	}
	status, end, err := c.settle(ctx, step.InterruptWhen == "" && result.Outcome != trace.Stuck)
	if err != nil {
		return result, 0, err
	}
	for _, blocker := range status.Blockers {
		// A loop is one only to an engine that could not get out of it; a retry limit also recreates a hook.
		if blocker.Cause != trace.CauseLoop && !slices.ContainsFunc(result.Blockers, func(known trace.Blocker) bool { return known.Ref == blocker.Ref }) {
			blocker.Incidental = true
			result.Blockers = append(result.Blockers, blocker)
		}
	}
	return result, end, nil
}

func do(ctx context.Context, release engine.Release, e engine.Engine, request engine.Request) (engine.Result, error) {
	tool := trace.ToolNamed(e.Column().Tool)
	if !slices.Contains(tool.Steps, request.Op) {
		return engine.Result{Outcome: trace.Unsupported, How: tool.Title + " has no such operation"}, nil
	}
	return release.Do(ctx, request)
}

// deleteFirst removes what the step names, and for a wait what the TTL controller would have.
func (c *cellRun) deleteFirst(ctx context.Context, step scenario.Step) error {
	if len(step.DeleteFirst) == 0 && step.Op != trace.Wait {
		return nil
	}
	client := dynamic.NewForConfigOrDie(c.site.identities[trace.ActorUser])
	background := metav1.DeletePropagationBackground
	for _, live := range c.scope.Live() {
		expires := step.Op == trace.Wait && live.WillExpire
		if !expires && !slices.Contains(step.DeleteFirst, c.cell.Namer().Object(live.Object)) {
			continue
		}
		if err := client.Resource(live.Resource).Namespace(live.Namespace).Delete(ctx, live.Name, metav1.DeleteOptions{PropagationPolicy: &background}); kubeapi.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting %s: %w", live.Ref, err)
		}
	}
	_, _, err := c.settle(ctx, false)
	return err
}

// signalWhen closes its channel once the sentence holds in the running step.
func (c *cellRun) signalWhen(ctx context.Context, sentence string) <-chan struct{} {
	signal := make(chan struct{})
	condition, err := claim.Parse(sentence)
	span, namer := []record.Revision{c.ends[len(c.ends)-1], record.Now}, c.cell.Namer()
	go func() {
		for err == nil && kubeapi.Sleep(ctx, 50*time.Millisecond) == nil {
			events, _ := c.scope.Events(span)
			if holds, _ := condition.Check(trace.View{Step: trace.Step{Events: events[0]}, Namer: namer, Before: trace.Presence{}}); holds {
				close(signal)
				return
			}
		}
	}()
	return signal
}
