package chart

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

	"github.com/hookdiff/hookdiff/harness/internal/proc"
)

// Helm's library renders in a second copy of this program, since a template that never ends can be stopped only by ending its process.
const workerVariable = "HOOKDIFF_RENDER_WORKER"

// The command and every test binary may have to be that copy, so the switch is made here and not in main.
func init() {
	if os.Getenv(workerVariable) != "" {
		serveRenderJobs(os.Stdin, os.Stdout)
		os.Exit(0)
	}
}

// renderReply has one of its fields set.
type renderReply struct {
	Output  output
	Refusal string
	Limit   *proc.LimitError
}

func serveRenderJobs(jobs io.Reader, replies io.Writer) {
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

var (
	workerMu   sync.Mutex
	idleWorker *worker
)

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
	w.process, err = proc.Start(proc.Spec{Path: self, Env: []string{workerVariable + "=1"}, Stdin: itsInput}, itsOutput, &w.stderr)
	return w, err
}

func (w *worker) stop() {
	w.process.Kill()
	for _, pipe := range w.pipes {
		_ = pipe.Close()
	}
}

// do leaves the worker stopped if it returns an error.
func (w *worker) do(ctx context.Context, job renderJob) (reply renderReply, err error) {
	var pipeErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		if pipeErr = w.jobs.Encode(job); pipeErr == nil {
			pipeErr = w.replies.Decode(&reply)
		}
	}()
	err = w.process.Bound(ctx, renderLimits, done)
	<-done
	if err == nil && pipeErr == nil {
		return reply, nil
	}
	w.stop()
	switch {
	case err != nil:
		return reply, err
	case ranOutOfMemory(w.stderr.String()):
		return reply, renderLimits.OutOfMemory()
	default:
		return reply, fmt.Errorf("the process that renders charts ended: %w", pipeErr)
	}
}

// ranOutOfMemory reads the last words of a Go program that asked for too much at once to be seen growing.
func ranOutOfMemory(stderr string) bool {
	return strings.Contains(stderr, "fatal error: stack overflow") || strings.Contains(stderr, "out of memory")
}

func askWorker(ctx context.Context, job renderJob) (renderReply, error) {
	workerMu.Lock()
	defer workerMu.Unlock()
	if idleWorker == nil {
		started, err := startWorker()
		if err != nil {
			return renderReply{}, fmt.Errorf("starting the process that renders charts: %w", err)
		}
		idleWorker = started
	}
	reply, err := idleWorker.do(ctx, job)
	if err != nil {
		idleWorker = nil
	}
	return reply, err
}

func renderWithLibrary(ctx context.Context, c *Chart, values Values, release Release) (*Rendering, error) {
	reply, err := askWorker(ctx, c.newRenderJob(values, release))
	switch {
	case err != nil:
		return nil, err
	case reply.Limit != nil:
		return nil, reply.Limit
	case reply.Refusal != "":
		return nil, &RefusalError{Message: reply.Refusal}
	}
	return reply.Output.read(ctx, "", release.Namespace)
}
