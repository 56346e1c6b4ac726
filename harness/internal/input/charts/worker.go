package charts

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
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// WorkerCommand is the hidden subcommand that must call Serve.
const WorkerCommand = "render-worker"

// Library renders with the Helm 3 library that is inside hookdiff.
type Library struct {
	limits proc.Limits
	// ask has one job done.
	ask func(context.Context, renderJob) (renderReply, error)

	mu   sync.Mutex
	idle *worker
}

// NewLibrary renders in a second copy of this program, since a template that never ends can be stopped only by ending its process.
func NewLibrary() *Library {
	// kube-prometheus-stack, the largest public chart that we know, takes 2 s.
	l := &Library{limits: proc.Limits{Time: 30 * time.Second, Bytes: 2 << 30}}
	l.ask = l.askWorker
	return l
}

// Unbounded renders in this process, and so is only for charts that can be trusted to end.
func Unbounded() *Library {
	l := NewLibrary()
	l.ask = func(_ context.Context, job renderJob) (renderReply, error) { return job.reply(), nil }
	return l
}

// renderReply has one of its fields set.
type renderReply struct {
	Output  output
	Refusal string
	Limit   *fault.LimitError
}

// Serve does the jobs of a Library until they end.
func Serve(jobs io.Reader, replies io.Writer) {
	log.SetOutput(io.Discard)
	decoder, encoder := gob.NewDecoder(jobs), gob.NewEncoder(replies)
	for {
		var job renderJob
		if decoder.Decode(&job) != nil || encoder.Encode(job.reply()) != nil {
			return
		}
	}
}

func (job renderJob) reply() (reply renderReply) {
	if job.OnlyParse != nil {
		// Whoever asked meets any error when they parse it themselves.
		_, _ = output{Files: job.OnlyParse}.parse("", "")
		return reply
	}
	out, err := job.render()
	if err != nil {
		return renderReply{Refusal: err.Error()}
	}
	if !errors.As(out.checkSize(), &reply.Limit) {
		reply.Output = out
	}
	return reply
}

// worker is the running copy. It serves one job after another, since its start takes longer than most charts do.
type worker struct {
	process *proc.Process
	jobs    *gob.Encoder
	replies *gob.Decoder
	pipes   []io.Closer
	stderr  bytes.Buffer
}

func startWorker() (*worker, error) {
	self, selfErr := os.Executable()
	itsInput, jobs, jobsErr := os.Pipe()
	replies, itsOutput, repliesErr := os.Pipe()
	if err := errors.Join(selfErr, jobsErr, repliesErr); err != nil {
		return nil, err
	}
	defer itsInput.Close()
	defer itsOutput.Close()
	w := &worker{jobs: gob.NewEncoder(jobs), replies: gob.NewDecoder(replies), pipes: []io.Closer{jobs, replies}}
	var err error
	w.process, err = proc.Start(proc.Spec{Path: self, Args: []string{WorkerCommand}, Env: []string{}, Stdin: itsInput}, itsOutput, &w.stderr)
	return w, err
}

func (w *worker) stop() {
	w.process.Kill()
	for _, pipe := range w.pipes {
		_ = pipe.Close()
	}
}

// do leaves the worker stopped if it returns an error.
func (w *worker) do(ctx context.Context, job renderJob, limits proc.Limits) (reply renderReply, err error) {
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
	w.stop()
	switch {
	case err != nil:
		return reply, err
	case ranOutOfMemory(w.stderr.String()):
		return reply, limits.OutOfMemory()
	default:
		return reply, fmt.Errorf("the process that renders charts ended: %w", pipeErr)
	}
}

// ranOutOfMemory reads the last words of a Go program that asked for too much at once to be seen growing.
func ranOutOfMemory(stderr string) bool {
	return strings.Contains(stderr, "fatal error: stack overflow") || strings.Contains(stderr, "out of memory")
}

func (l *Library) askWorker(ctx context.Context, job renderJob) (renderReply, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.idle == nil {
		started, err := startWorker()
		if err != nil {
			return renderReply{}, fmt.Errorf("starting the process that renders charts: %w", err)
		}
		l.idle = started
	}
	reply, err := l.idle.do(ctx, job, l.limits)
	if err != nil {
		l.idle = nil
	}
	return reply, err
}

// Render is a Renderer.
func (l *Library) Render(ctx context.Context, c *chart.Chart, values chart.Values, release chart.Release) (*chart.Rendering, error) {
	reply, err := l.ask(ctx, newRenderJob(c, values, release))
	switch {
	case err != nil:
		return nil, err
	case reply.Limit != nil:
		return nil, reply.Limit
	case reply.Refusal != "":
		return nil, &chart.RefusalError{Message: reply.Refusal}
	}
	return l.read(ctx, reply.Output, "", release.Namespace)
}
