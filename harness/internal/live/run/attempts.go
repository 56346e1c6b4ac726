package run

import (
	"context"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file is what lies between two attempts of a step.

func (c *cellRun) endAttempt(index int, undo trace.Op, result engine.Result, end record.Revision) {
	recorded := &c.cell.Steps[index]
	recorded.Earlier = append(recorded.Earlier, trace.Attempt{Undo: undo, Outcome: result.Outcome, Message: result.Message, EndsAt: fmt.Sprint(end)})
	c.attemptEnds[index] = append(c.attemptEnds[index], end)
	c.scope.BeginStep(end)
}

// undo does what the engine's user must before another attempt.
func (c *cellRun) undo(ctx context.Context, release engine.Release, index int) error {
	undoer, needsHelp := release.(engine.Undoer)
	if !needsHelp {
		return nil
	}
	broke := c.requestFor(index)
	op, err := undoer.WayBack(ctx, broke)
	if op == "" || err != nil {
		return err
	}
	result, err := release.Do(ctx, engine.Request{Op: op, Release: broke.Release, Chart: broke.Chart, Values: broke.Values})
	if err != nil {
		return fmt.Errorf("the %s after the failure: %w", op, err)
	}
	_, end, err := c.settle(ctx, true)
	if err == nil {
		c.endAttempt(index, op, result, end)
	}
	return err
}

// markAttempts tells the events of each step's attempts apart.
func (c *cellRun) markAttempts() {
	for index, ends := range c.attemptEnds {
		events := c.cell.Steps[index].Events
		for _, end := range ends {
			earlier, _ := c.scope.Events([]record.Revision{c.ends[index+1], end})
			for i := len(earlier[0]); i < len(events); i++ {
				events[i].Attempt++
			}
		}
	}
}

func howRetried(earlier []trace.Attempt) (how string) {
	for _, attempt := range earlier {
		if attempt.Undo != "" {
			how += "; " + string(attempt.Undo)
		}
	}
	if len(earlier) > 0 {
		how += "; tried again"
	}
	return how
}
