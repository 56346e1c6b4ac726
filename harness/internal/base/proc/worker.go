package proc

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"
)

// Worker has jobs done by a second copy of this program, which can be stopped at a limit or a signal, and has no environment.
// The copy serves one job after another, since its start takes longer than most jobs do.
type Worker[Job, Reply any] struct {
	command string

	mu      sync.Mutex
	process *Process
	jobs    *gob.Encoder
	replies *gob.Decoder
	pipes   []io.Closer
	stderr  *bytes.Buffer
}

// NewWorker takes the hidden subcommand that calls Serve. It starts nothing yet.
func NewWorker[Job, Reply any](command string) *Worker[Job, Reply] {
	return &Worker[Job, Reply]{command: command}
}

// Serve is the copy's side. It returns when the jobs end.
func Serve[Job, Reply any](jobs io.Reader, replies io.Writer, do func(Job) Reply) {
	log.SetOutput(io.Discard)
	decoder, encoder := gob.NewDecoder(jobs), gob.NewEncoder(replies)
	for {
		var job Job
		if decoder.Decode(&job) != nil || encoder.Encode(do(job)) != nil {
			return
		}
	}
}

func (w *Worker[Job, Reply]) start() error {
	self, selfErr := os.Executable()
	itsInput, jobs, jobsErr := os.Pipe()
	replies, itsOutput, repliesErr := os.Pipe()
	if err := errors.Join(selfErr, jobsErr, repliesErr); err != nil {
		return err
	}
	defer itsInput.Close()
	defer itsOutput.Close()
	w.jobs, w.replies = gob.NewEncoder(jobs), gob.NewDecoder(replies)
	w.pipes = []io.Closer{jobs, replies}
	w.stderr = new(bytes.Buffer)
	var err error
	w.process, err = Start(Spec{Path: self, Args: []string{w.command}, Env: []string{}, Stdin: itsInput}, itsOutput, w.stderr)
	return err
}

// Stop ends the copy. The next job starts a new one. No job may be under way.
func (w *Worker[Job, Reply]) Stop() {
	if w.process == nil {
		return
	}
	w.process.Kill()
	w.process = nil
	for _, pipe := range w.pipes {
		_ = pipe.Close()
	}
}

// Ask has one job done.
func (w *Worker[Job, Reply]) Ask(ctx context.Context, job Job, limits Limits) (reply Reply, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.process == nil {
		if err := w.start(); err != nil {
			return reply, fmt.Errorf("starting hookdiff's %s: %w", w.command, err)
		}
	}
	var pipeErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		if pipeErr = w.jobs.Encode(job); pipeErr == nil {
			pipeErr = w.replies.Decode(&reply)
		}
	}()
	err = w.process.Bound(ctx, limits, done)
	<-done
	if err == nil && pipeErr == nil {
		return reply, nil
	}
	w.Stop()
	switch {
	case err != nil:
		return reply, err
	case RanOutOfMemory(w.stderr.String()):
		return reply, limits.OutOfMemory()
	default:
		return reply, fmt.Errorf("hookdiff's %s ended: %w", w.command, pipeErr)
	}
}

// RanOutOfMemory reads the last words of a Go program that asked for too much at once to be seen growing.
func RanOutOfMemory(stderr string) bool {
	return strings.Contains(stderr, "fatal error: stack overflow") || strings.Contains(stderr, "out of memory")
}
