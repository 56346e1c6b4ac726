package charts

import (
	"context"
	"errors"
	"io"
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
	ask    func(context.Context, renderJob) (renderReply, error)
	parsed parsedTemplates
}

// NewLibrary renders in a second copy of this program, since a template that never ends can be stopped only by ending its process.
func NewLibrary() *Library {
	// kube-prometheus-stack, the largest public chart that we know, takes 2 s.
	l := &Library{limits: proc.Limits{Time: 30 * time.Second, Bytes: 2 << 30}}
	worker := proc.NewWorker[renderJob, renderReply](WorkerCommand)
	l.ask = func(ctx context.Context, job renderJob) (renderReply, error) { return worker.Ask(ctx, job, l.limits) }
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
func Serve(jobs io.Reader, replies io.Writer) { proc.Serve(jobs, replies, renderJob.reply) }

func (job renderJob) reply() (reply renderReply) {
	if job.OnlyParse != nil {
		// Whoever asked meets any error when they parse it themselves.
		_, _ = new(parsedTemplates).parse(output{Files: job.OnlyParse}, "", "")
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
