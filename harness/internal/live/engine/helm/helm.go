// Package helm runs steps with the real Helm CLI.
package helm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// binary is a helm program.
type binary struct {
	engine.Program
	settings trace.Settings
}

func (b binary) Column() trace.Column {
	return trace.Column{Tool: name, Version: b.Version, Settings: b.settings}
}

func (b binary) Settings(pace engine.Pace) string { return "--timeout " + pace.Timeout.String() }

func (b binary) Caution() string { return "" }

func (b binary) HasServers() bool { return false }

func (b binary) Install(context.Context, engine.Site) (engine.Installation, error) {
	return new(installation), nil
}

// installation is only the program that runs the next step: Helm has no servers, and no objects of its own.
type installation struct{ binary }

func (i *installation) Start(_ context.Context, e engine.Engine, _ engine.Launch) error {
	i.binary = e.(binary)
	return nil
}

const pluginsDir = "plugins"

// postRenderer is what spec.PostRenderFlag names under Helm 4, which takes only a plugin there. Helm 3 finds the program on PATH.
const postRenderer = `apiVersion: v1
type: postrenderer/v1
name: cat
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand: [{command: cat}]
`

func (i *installation) Open(_ context.Context, target engine.Target) (engine.Release, error) {
	err := cluster.WriteKubeconfig(filepath.Join(target.Dir, "kubeconfig"), target.Identity, target.Namespace)
	return &release{installation: i, Target: target}, err
}

type release struct {
	*installation
	engine.Target
	// running is the helm of the step under way. Crash takes it away.
	running atomic.Pointer[proc.Process]
}

func (r *release) Close(context.Context) error { return nil }

// panicked is what Go's runtime prints before it exits with 2. A panic is the tool's own doing, and so a result.
var panicked = regexp.MustCompile(`(?m)^panic: .*`)

func (r *release) Do(ctx context.Context, request engine.Request) (engine.Result, error) {
	if err := request.Chart.Stage(r.Dir, request.Values); err != nil {
		return engine.Result{}, err
	}
	line := command{
		version:    r.Version,
		settings:   r.settings,
		release:    r.Release,
		namespace:  r.Namespace,
		chartDir:   chart.StagedChart,
		valuesFile: chart.StagedValues,
		timeout:    r.Timeout.String(),
	}
	if _, lacking := spec.InHelm3(request.Helm.Flags); lacking != "" && line.isHelm3() {
		return engine.Result{Outcome: trace.Unsupported, Message: "Helm 3 has nothing like " + lacking}, nil
	}
	if slices.Contains(request.Helm.Flags, spec.PostRenderFlag) && !line.isHelm3() {
		if err := safefile.Write(filepath.Join(r.Dir, pluginsDir, "cat", "plugin.yaml"), []byte(postRenderer)); err != nil {
			return engine.Result{}, err
		}
	}
	how := strings.Join(slices.Concat([]string{name, string(request.Op)}, line.flags(request), []string{"--timeout", line.timeout}), " ")
	fmt.Fprintf(r.Log, "$ %s\n", how)

	// Standard output is NOTES.txt, where charts print passwords, so it is not kept.
	var stderr bytes.Buffer
	helm, err := proc.Start(r.process(line.arguments(request)...), nil, &stderr)
	if err != nil {
		return engine.Result{}, err
	}
	r.running.Store(helm)
	waits := &Waits{Timeout: r.Timeout}
	interrupted, err := r.attend(ctx, helm, waits, request.Interrupt)
	// In one piece, since a value that a message quotes may span lines.
	fmt.Fprint(r.Log, stderr.String())
	if r.running.Swap(nil) == nil {
		return engine.Result{Outcome: trace.Failed, How: how, Message: "helm was killed"}, nil
	}
	var exit *exec.ExitError
	if crash := panicked.FindString(stderr.String()); crash != "" && errors.As(err, &exit) && exit.ExitCode() == 2 {
		return engine.Result{Outcome: trace.Failed, How: how, Message: crash}, nil
	}
	if err != nil && (!errors.As(err, &exit) || (exit.ExitCode() != 1 && !interrupted)) {
		return engine.Result{}, fmt.Errorf("helm did not finish: %w", err)
	}

	result := engine.Result{Outcome: trace.Succeeded, How: how, Message: chart.HelmError(stderr.String())}
	if err != nil {
		result.Outcome = trace.Failed
		if interrupted && result.Message == "" {
			result.Message = err.Error()
		}
	}
	if !interrupted && strings.Contains(result.Message, "context canceled") {
		return result, errors.New("something else interrupted helm: " + result.Message)
	}
	if engine.IsTrouble(result.Message) {
		return result, errors.New("helm lost its cluster: " + result.Message)
	}
	err = waits.Explain(&result)
	return result, err
}

func (r *release) process(arguments ...string) proc.Spec {
	environment := append(engine.Environment(r.Dir, ""), "KUBECONFIG="+filepath.Join(r.Dir, "kubeconfig"))
	environment = append(environment, "HELM_PLUGINS="+filepath.Join(r.Dir, pluginsDir))
	return proc.Spec{Path: r.Path, Dir: r.Dir, Env: environment, Args: arguments}
}

// attend waits for Helm to end by itself.
func (r *release) attend(ctx context.Context, helm *proc.Process, waits *Waits, interrupt <-chan struct{}) (interrupted bool, err error) {
	watch := record.Watch{Record: r.Record, Every: 200 * time.Millisecond, Wake: helm.Done()}
	if interrupt != nil {
		// The signal must come while the hook that it is meant for still runs.
		watch.Every = 20 * time.Millisecond
	}
	err = watch.Until(ctx, func(look record.Look) (bool, error) {
		if !interrupted && record.Closed(interrupt) {
			helm.Interrupt()
			interrupted = true
		}
		return record.Closed(helm.Done()), waits.Note(look)
	})
	if err != nil && ctx.Err() == nil {
		helm.Kill()
		return interrupted, err
	}
	return interrupted, helm.Wait(ctx)
}
