package explore

import (
	"context"
	"errors"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// lane is a cluster that many goroutines run scenarios on. It is replaced when it has aged or died.
type lane struct {
	options trial.Options

	mu      sync.Mutex
	current *lease
	// deaths counts the sessions in a row that died young.
	deaths  int
	closing sync.WaitGroup
}

// lease is a session, and those who use it.
type lease struct {
	*run.Session
	users sync.WaitGroup
	// runs counts the scenarios that it was given.
	runs int
}

const (
	// runsPerSession keeps an exploration as fast in its last hour as in its first. A session's logs and caches only grow.
	runsPerSession = 400
	// A session that dies within youth runs has died young. After mostDeaths of those in a row, the next would too.
	youth      = 40
	mostDeaths = 3
)

// take returns a session that is up. The caller must end its use.
func (l *lane) take(ctx context.Context) (*lease, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if l.current != nil && (l.current.Death() != nil || l.current.runs >= runsPerSession) {
		if err := l.noteEnd(l.current); err != nil {
			return nil, err
		}
		l.retire()
	}
	if l.current == nil {
		session, err := l.options.Open(ctx, nil)
		if err != nil {
			return nil, errors.Join(err, session.Close())
		}
		l.current = &lease{Session: session}
	}
	l.current.runs++
	l.current.users.Add(1)
	return l.current, nil
}

func (l *lane) noteEnd(old *lease) error {
	death := old.Death()
	if death == nil || old.runs >= youth {
		l.deaths = 0
	} else {
		l.deaths++
	}
	if l.deaths >= mostDeaths {
		return errors.New(old.Explain(death))
	}
	if death != nil {
		l.options.Progress.Note("starting a new cluster, since this one broke: " + old.Explain(death))
	}
	return nil
}

func (l *lane) retire() {
	old := l.current
	l.current = nil
	l.closing.Go(func() {
		old.users.Wait()
		if err := old.Close(); err != nil {
			l.options.Progress.Note(err.Error())
		}
	})
}

// run returns an error only if no later run would do better.
func (l *lane) run(ctx context.Context, repeats int, scenarios ...*scenario.Scenario) (*results.Run, error) {
	session, err := l.take(ctx)
	if err != nil {
		return nil, err
	}
	defer session.users.Done()
	r, err := session.Run(scenarios, 1, repeats)
	return r, errors.Join(err, context.Cause(ctx))
}

func (l *lane) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != nil {
		l.retire()
	}
	l.closing.Wait()
}
