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
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// binary is an engine, and its own installer: Helm has no servers.
type binary struct {
	engine.Program
	settings trace.Settings
}

func (b binary) Column() trace.Column {
	return trace.Column{Tool: name, Version: b.Version, Settings: b.settings}
}

func (b binary) Settings(pace engine.Pace) string { return "--timeout " + pace.Timeout.String() }

func (b binary) Caution() string { return "" }

func (b binary) Start(context.Context, engine.Site) (engine.Installer, error) { return b, nil }

func (b binary) Open(_ context.Context, target engine.Target) (engine.Release, error) {
	return &release{binary: b, Target: target}, cluster.WriteKubeconfig(filepath.Join(target.Dir, "kubeconfig"), target.Identity, target.Namespace)
}

type release struct {
	binary
	engine.Target
}

func (r *release) Close(context.Context) error { return nil }

var timeoutInMessage = regexp.MustCompile(`timed out waiting|context deadline exceeded|would exceed context deadline`)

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
	how := strings.Join(slices.Concat([]string{name, string(request.Op)}, line.flags(request), []string{"--timeout", line.timeout}), " ")
	fmt.Fprintf(r.Log, "$ %s\n", how)

	// Standard output is NOTES.txt, where charts print passwords, so it is not kept.
	var stderr bytes.Buffer
	helm, err := proc.Start(proc.Spec{
		Path: r.Path, Dir: r.Dir, Env: append(engine.Environment(r.Dir, ""), "KUBECONFIG="+filepath.Join(r.Dir, "kubeconfig")),
		Args: line.arguments(request),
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
