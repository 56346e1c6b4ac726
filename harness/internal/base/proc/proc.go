// Package proc runs child processes so that none outlives hookdiff and every server has a log.
package proc

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Spec describes a child. Env is its whole environment; nil means ours.
type Spec struct {
	Path  string
	Args  []string
	Env   []string
	Dir   string
	Stdin io.Reader
	// Outlive lets the child go on after hookdiff ends, for --retain.
	Outlive bool
	// Yields lowers the priority of the child and its own children, so that cells can run beside it.
	Yields bool
	// ListensEverywhere is for a server with one port that no flag keeps to loopback. Where the system allows, it is kept there all the same.
	ListensEverywhere bool
}

// Process is a started child, in a process group of its own so that the terminal's Ctrl-C reaches only us.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
	err  error
}

// Linux sends the parent-death signal when the forking thread ends, so all forks come from one that never does.
var forks = sync.OnceValue(func() chan func() {
	requests := make(chan func())
	go func() {
		runtime.LockOSThread()
		for fork := range requests {
			fork()
		}
	}()
	return requests
})

// yieldingPriority leaves a child about a tenth of a core that another process wants.
const yieldingPriority = 10

// Start starts the child.
func Start(spec Spec, stdout, stderr io.Writer) (*Process, error) {
	cmd := exec.Command(spec.Path, spec.Args...)
	cmd.Env, cmd.Dir = spec.Env, spec.Dir
	cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Stdin, stdout, stderr
	cmd.SysProcAttr = attributes(spec.Outlive)
	cmd.WaitDelay = 2 * time.Second
	started := make(chan error)
	forks() <- func() { started <- cmd.Start() }
	if err := <-started; err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.done)
	}()
	if spec.Yields {
		// A child that keeps its priority does the same work.
		_ = syscall.Setpriority(syscall.PRIO_PGRP, p.PID(), yieldingPriority)
	}
	if spec.ListensEverywhere {
		go p.confinePort()
	}
	return p, nil
}

// confinePort looks often, since the port is open from the moment that the child listens until the next look.
func (p *Process) confinePort() {
	for {
		if listeners, err := p.keepToLoopback(); listeners > 0 || err != nil {
			return
		}
		select {
		case <-p.done:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// PID is the child's process ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed when the child has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the child, and kills it if ctx ends first.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		p.Kill()
		return context.Cause(ctx)
	}
}

// Interrupt is Ctrl-C for the child alone.
func (p *Process) Interrupt() { _ = p.cmd.Process.Signal(syscall.SIGINT) }

// Kill ends the child's whole group and waits for the child.
func (p *Process) Kill() {
	select {
	case <-p.done:
	default:
		_ = syscall.Kill(-p.PID(), syscall.SIGKILL)
		<-p.done
	}
}

// Output runs the child to its end and returns its standard output. An error carries the end of its standard error.
func Output(ctx context.Context, spec Spec) (string, error) {
	var stdout, stderr bytes.Buffer
	p, err := Start(spec, &stdout, &stderr)
	if err != nil {
		return "", err
	}
	if err := p.Wait(ctx); err != nil {
		return stdout.String(), fmt.Errorf("%w: %s", err, LastLines(stderr.String(), 8))
	}
	return stdout.String(), nil
}

// LastLines returns the last n lines of text.
func LastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}
