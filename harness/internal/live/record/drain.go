package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// passSentinel writes a sentinel and waits until both witnesses have shown it.
func (r *Recorder) passSentinel(ctx context.Context) (Revision, error) {
	writeCtx, cancel := context.WithTimeout(ctx, r.witnessLimit)
	defer cancel()
	mark, at, err := r.writeSentinel(writeCtx)
	if err != nil {
		return 0, fmt.Errorf("the API server did not take the recorder's sentinel: %w", err)
	}
	var broken error
	err = kubeapi.Until(ctx, "the recorder", r.witnessLimit, func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		switch broken = r.broken; {
		case broken != nil:
			return nil
		case !r.auditedMarks[mark]:
			return errors.New("the audit log has stopped")
		case r.sentinelSeen < at:
			return errors.New("the watch on secrets has stopped")
		}
		delete(r.auditedMarks, mark)
		return nil
	})
	return at, errors.Join(err, broken)
}

// Drain returns a revision up to which the record is known to be whole: every write in the audit log has
// its watch event, and every creation and deletion on a watch has its line in the audit log.
func (s *Scope) Drain(ctx context.Context) (Revision, error) {
	at, err := s.recorder.passSentinel(ctx)
	if err != nil {
		return 0, err
	}
	s.recorder.mu.Lock()
	writes := len(s.writes)
	s.recorder.mu.Unlock()
	var lost error
	err = kubeapi.Until(ctx, "the watches and the audit log to agree", s.recorder.witnessLimit, func() error {
		s.recorder.mu.Lock()
		defer s.recorder.mu.Unlock()
		if lost = s.lost; lost != nil {
			return nil
		}
		for ; s.checkedWrites < writes; s.checkedWrites++ {
			if w := s.writes[s.checkedWrites]; !s.watched(w) {
				return fmt.Errorf("no watch showed %s's write to %s %s/%s", w.actor, w.key.resource, w.key.namespace, w.key.name)
			}
		}
		for ; s.checkedChanges < len(s.changes); s.checkedChanges++ {
			if c := s.changes[s.checkedChanges]; !s.audited(c) {
				return fmt.Errorf("the audit log lacks the write to %s at revision %d", c.current.Ref, c.current.revision)
			}
		}
		return nil
	})
	return at, errors.Join(err, lost)
}

func (s *Scope) watched(w *write) bool {
	h := s.history(w.key)
	if w.key.resource == secretsResource {
		// The sentinel has drained their watch, so counting is enough.
		return len(h.created) >= w.ordinal || w.key.name == ""
	}
	l := s.lives[w.uid]
	switch {
	case w.revision != 0 && w.revision <= s.start && !w.removes:
		return true
	case l == nil:
		return false
	case w.removes:
		return l.last.gone
	case w.creates:
		return l.born == w.revision
	default:
		return h.revisions[w.revision] || (w.deletes && l.last.gone)
	}
}

func (s *Scope) audited(c change) bool {
	current := c.current
	switch {
	case c.previous == nil && !current.gone:
		// A Secret with a generated name is logged without it.
		return s.creator(current) != "" || (current.key.resource == secretsResource && current.GenerateName != "")
	case current.gone:
		// The API server removes some objects with no request: a Service's Endpoints, and a CRD's resources.
		return s.deleter(current) != "" || current.Kind == "Endpoints" || s.recorder.custom[current.key.resource]
	default:
		return true
	}
}

// firstWrite returns the first write to this incarnation that matches.
func (s *Scope) firstWrite(of *state, matches func(*write) bool) string {
	writes, ordinal := s.history(of.key).writes, s.lives[of.uid].ordinal
	i := slices.IndexFunc(writes, func(w *write) bool {
		return matches(w) && (w.uid == of.uid || (w.uid == "" && w.ordinal == ordinal))
	})
	if i < 0 {
		return ""
	}
	return writes[i].actor
}

func (s *Scope) creator(of *state) string {
	return s.firstWrite(of, func(w *write) bool { return w.creates })
}

// deleter is who asked first, and so never the garbage collector that finished the job.
func (s *Scope) deleter(of *state) string {
	if actor := s.firstWrite(of, func(w *write) bool { return w.deletes }); actor != "" {
		return actor
	}
	return s.emptied[key{resource: of.key.resource, namespace: of.key.namespace}]
}

func (s *Scope) updater(of *state) string {
	if of.key.resource == secretsResource {
		return s.firstWrite(of, func(w *write) bool { return !w.creates && !w.deletes })
	}
	if w := s.history(of.key).writers[of.revision]; w != nil {
		return w.actor
	}
	return ""
}
