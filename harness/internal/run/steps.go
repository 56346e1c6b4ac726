package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/claim"
	"github.com/hookdiff/hookdiff/harness/internal/diagnose"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/quiet"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func (c *cellRun) runSteps(ctx context.Context) error {
	for i, step := range c.scenario.Steps {
		recorded := &c.cell.Steps[i]
		started := time.Now()
		result, err := c.runStep(ctx, step)
		recorded.How, recorded.Seconds = result.How, seconds(started)
		if err != nil {
			recorded.Message = err.Error()
			return fmt.Errorf("%s: %w", step.Label(), err)
		}
		recorded.Outcome, recorded.Message, recorded.TimedOut, recorded.Blockers = result.Outcome, result.Message, result.TimedOut, result.Blockers
		recorded.Excluded, recorded.Automated = result.Excluded, result.Automated
		if recorded.Drift, err = c.compareAgain(ctx, i); err != nil {
			return fmt.Errorf("comparing after the %s: %w", step.Label(), err)
		}
		for _, drift := range recorded.Drift {
			recorded.OutOfSync = append(recorded.OutOfSync, drift.Ref)
		}
		if c.scenario.Policy.StopAtFailure && recorded.Broke() {
			skip(c.cell.Steps[i+1:], "the "+step.Label()+" did not succeed")
			break
		}
	}
	return nil
}

// compareAgain asks for drift after the last sync of a row.
func (c *cellRun) compareAgain(ctx context.Context, index int) ([]trace.Drift, error) {
	syncs := func(step trace.Step) bool { return step.Op.Deploys() || step.Op == trace.Wait }
	steps := c.cell.Steps[index:]
	isLast := syncs(steps[0]) && (len(steps) == 1 || !syncs(steps[1]))
	comparer, compares := c.release.(engine.Comparer)
	if !c.scenario.Policy.CompareAgain || !compares || !isLast || steps[0].Outcome != trace.Succeeded {
		return nil, nil
	}
	return comparer.OutOfSync(ctx)
}

func skip(steps []trace.Step, why string) {
	for i := range steps {
		steps[i].Outcome, steps[i].Message = trace.Skipped, why
	}
}

func (c *cellRun) runStep(ctx context.Context, step scenario.Step) (engine.Result, error) {
	if step.Op == trace.Adopt && c.adopts() {
		if err := c.takeOver(ctx); err != nil {
			return engine.Result{}, err
		}
	}
	if err := c.deleteFirst(ctx, step); err != nil {
		return engine.Result{}, err
	}
	request := step.Request()
	if step.InterruptWhen != "" {
		watchCtx, stop := context.WithCancel(ctx)
		defer stop()
		request.Interrupt = c.signalWhen(watchCtx, step.InterruptWhen)
	}
	result, err := c.do(ctx, request)
	if err != nil {
		return result, err
	}
	if c.site.place.NoConversion && strings.Contains(result.Message, "conversion webhook") {
		return result, errors.New("a request came before the simulated node had switched a conversion webhook off: " + result.Message)
	}
	status, end, err := c.settle(ctx, step.InterruptWhen == "" && result.Outcome != trace.Stuck)
	if err != nil {
		return result, err
	}
	for _, blocker := range status.Blockers {
		// A loop is one only to an engine that could not get out of it; a retry limit also recreates a hook.
		if blocker.Cause != trace.CauseLoop && !slices.ContainsFunc(result.Blockers, func(known trace.Blocker) bool { return known.Ref == blocker.Ref }) {
			blocker.Incidental = true
			result.Blockers = append(result.Blockers, blocker)
		}
	}
	c.endStep(end)
	return result, nil
}

func (c *cellRun) do(ctx context.Context, request engine.Request) (engine.Result, error) {
	if !slices.Contains(c.tool.Steps, request.Op) {
		return engine.Result{Outcome: trace.Unsupported, How: c.tool.Title + " has no such operation"}, nil
	}
	return c.release.Do(ctx, request)
}

// settle lets the cluster finish what the step started, so that no event lands in one step or the next by chance.
// Deletions must end. With workloads it also waits for Jobs and Pods, but these may rightly run on.
func (c *cellRun) settle(ctx context.Context, workloads bool) (diagnose.Status, record.Revision, error) {
	var status diagnose.Status
	var end record.Revision
	var drainedAt time.Time
	patience := c.Timeout + time.Minute
	err := quiet.Watch{Record: c.scope, Every: 50 * time.Millisecond}.Until(ctx, func(look quiet.Look) (done bool, err error) {
		// Draining writes to the cluster, so it is done again only when there is reason to hope.
		if busy := look.Settling || (workloads && look.Busy); busy && time.Since(drainedAt) < time.Second {
			return false, nil
		}
		if end, err = c.scope.Drain(ctx); err != nil {
			return false, err
		}
		drainedAt = time.Now()
		status = diagnose.Of(c.scope.Snapshot())
		switch overdue := look.Waited > c.Timeout; {
		case status.Looping() && !workloads:
			return true, nil
		case record.Revision(status.Newest) > end && !overdue:
			// The status already knows of writes that the step's end would leave out.
			return false, nil
		case status.Settling && (look.Still > patience || look.Waited > 5*patience):
			return false, errors.New("a deletion did not end, and the record shows nothing that blocks it")
		case workloads && status.Starting != nil && !c.scenario.Policy.PodsMayLag && overdue:
			// Its end would land in the next step, and pass for a divergence.
			return false, fmt.Errorf("%s did not start in %s, and the record shows nothing that blocks it", status.Starting, c.Timeout)
		default:
			return !status.Settling && (!workloads || !status.Busy || overdue), nil
		}
	})
	return status, end, err
}

func (c *cellRun) endStep(at record.Revision) {
	c.ends = append(c.ends, at)
	c.scope.BeginStep(at)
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
		if err := client.Resource(live.Resource).Namespace(live.Namespace).Delete(ctx, live.Name, metav1.DeleteOptions{PropagationPolicy: &background}); kube.IgnoreNotFound(err) != nil {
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
		for err == nil && kube.Sleep(ctx, 50*time.Millisecond) == nil {
			events, _ := c.scope.Events(span)
			if holds, _ := condition.Check(trace.View{Step: trace.Step{Events: events[0]}, Namer: namer, Before: trace.Presence{}}); holds {
				close(signal)
				return
			}
		}
	}()
	return signal
}
