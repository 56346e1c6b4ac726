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

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/proc"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Engine is a helm binary.
type Engine struct{ Path, Version string }

// ID implements engine.Engine.
func (e Engine) ID() string { return trace.Helm + "@" + e.Version }

// Settings implements engine.Engine.
func (e Engine) Settings(pace engine.Pace) string { return "--timeout " + pace.Timeout.String() }

// Caution implements engine.Engine.
func (e Engine) Caution() string { return "" }

// Start implements engine.Engine. Helm has no servers.
func (e Engine) Start(context.Context, engine.Site) (engine.Installer, error) { return e, nil }

// Open implements engine.Installer.
func (e Engine) Open(_ context.Context, target engine.Target) (engine.Release, error) {
	return &release{Engine: e, Target: target}, cluster.WriteKubeconfig(filepath.Join(target.Dir, "kubeconfig"), target.Identity, target.Namespace)
}

type release struct {
	Engine
	engine.Target
}

func (r *release) Close(context.Context) error { return nil }

// arguments stages the chart for a step that takes one, and returns the step's command line.
func (r *release) arguments(request engine.Request) ([]string, error) {
	var staged []string
	if request.Op == trace.Install || request.Op == trace.Upgrade {
		var err error
		if staged, err = request.Chart.Stage(r.Dir, request.Values, request.SkipSchema); err != nil {
			return nil, err
		}
	}
	place := []string{"--namespace", r.Namespace, "--timeout", r.Timeout.String()}
	return slices.Concat([]string{string(request.Op), r.Release}, staged, Flags(r.Version, request.Helm), place), nil
}

// Flags spells the options as that version of Helm does.
func Flags(version string, options spec.HelmOptions) []string {
	atomic := "--rollback-on-failure"
	if strings.HasPrefix(version, "3.") {
		atomic = "--atomic"
	}
	var args []string
	for _, flag := range []struct {
		set  bool
		name string
	}{{options.Wait, "--wait"}, {options.Atomic, atomic}, {options.NoHooks, "--no-hooks"}, {options.Logs, "--logs"}} {
		if flag.set {
			args = append(args, flag.name)
		}
	}
	return args
}

var timeoutInMessage = regexp.MustCompile(`timed out waiting|context deadline exceeded|would exceed context deadline`)

func (r *release) Do(ctx context.Context, request engine.Request) (engine.Result, error) {
	args, err := r.arguments(request)
	if err != nil {
		return engine.Result{}, err
	}
	how := strings.Join(append([]string{"helm", string(request.Op)}, Flags(r.Version, request.Helm)...), " ") + " --timeout " + r.Timeout.String()
	fmt.Fprintf(r.Log, "$ %s\n", how)

	// Standard output is NOTES.txt, where charts print passwords, so it is not kept.
	var stderr bytes.Buffer
	helm, err := proc.Start(proc.Spec{
		Path: r.Path, Dir: r.Dir, Env: append(engine.Environment(r.Dir, ""), "KUBECONFIG="+filepath.Join(r.Dir, "kubeconfig")),
		Args: args,
	}, nil, &stderr)
	if err != nil {
		return engine.Result{}, err
	}
	waits, err := r.attend(ctx, helm, request.Interrupt)
	// In one piece, since a value that a message quotes may span lines.
	fmt.Fprint(r.Log, stderr.String())
	var exit *exec.ExitError
	if err != nil && (!errors.As(err, &exit) || (exit.ExitCode() != 1 && !waits.interrupted)) {
		return engine.Result{}, fmt.Errorf("helm did not finish: %w", err)
	}

	result := engine.Result{Outcome: trace.Succeeded, How: how, Message: chart.HelmError(stderr.String())}
	if err != nil {
		result.Outcome = trace.Failed
		if waits.interrupted && result.Message == "" {
			result.Message = err.Error()
		}
	}
	if !waits.interrupted && strings.Contains(result.Message, "context canceled") {
		return result, errors.New("something else interrupted helm: " + result.Message)
	}
	if engine.IsTrouble(result.Message) {
		return result, errors.New("helm lost its cluster: " + result.Message)
	}
	// Some releases wait the timeout out and then go on without a word.
	result.TimedOut = timeoutInMessage.MatchString(result.Message) || waits.longestStill >= r.Timeout*9/10
	if result.TimedOut {
		if result.Blockers = waits.blockers(r.Timeout); result.Blockers == nil {
			return result, fmt.Errorf("helm reached its %s timeout with no blocker in the record; a longer --timeout may help: %s", r.Timeout, result.Message)
		}
	}
	return result, nil
}
