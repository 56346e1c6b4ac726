package suite

import (
	"context"
	"errors"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
)

// Trials runs one variant of a user's chart after another, on clusters that stay up in between. It must be closed.
type Trials struct {
	Options run.Options
	session *run.Session
}

// Run returns the chart's traces, and leaves the judging to the caller.
func (t *Trials) Run(ctx context.Context, subject *Subject) (_ *results.Run, err error) {
	if t.session != nil && t.session.Spent() {
		if err := t.Close(); err != nil {
			return nil, err
		}
	}
	if t.session == nil {
		if t.session, err = run.Open(ctx, t.Options, subject.Scenario); err != nil {
			return nil, errors.Join(err, t.Close())
		}
	}
	r, err := t.session.Run([]*scenario.Scenario{subject.Scenario})
	r.Check = subject.checkWith(t.Options)
	return r, err
}

// Close removes the clusters.
func (t *Trials) Close() error {
	session := t.session
	if session == nil {
		return nil
	}
	t.session = nil
	return session.Close()
}
