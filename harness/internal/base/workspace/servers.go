package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

// Servers are some of a workspace's, which can be stopped together.
type Servers struct {
	*Workspace
	// The workspace's lock guards these.
	own     []*proc.Process
	stopped bool
	// replaced holds those that were killed on purpose.
	replaced []*proc.Process
}

// NewServers has none yet.
func (w *Workspace) NewServers() *Servers { return &Servers{Workspace: w} }

// Stop kills them, even in a workspace that is retained, and returns when they have ended.
func (w *Servers) Stop() {
	w.mu.Lock()
	w.stopped = true
	own := slices.Clone(w.own)
	w.mu.Unlock()
	for _, server := range slices.Backward(own) {
		server.Kill()
	}
}

// Serve is the workspace's.
func (w *Servers) Serve(ctx context.Context, name string, spec proc.Spec) error {
	_, err := w.serve(ctx, name, spec)
	return err
}

// ServeRestartable also returns a function that kills the server, and starts it again. Calls of that must not overlap.
func (w *Servers) ServeRestartable(ctx context.Context, name string, spec proc.Spec) (restart func() error, err error) {
	server, err := w.serve(ctx, name, spec)
	starts := 1
	return func() (err error) {
		w.mu.Lock()
		w.replaced = append(w.replaced, server)
		w.mu.Unlock()
		server.Kill()
		starts++
		server, err = w.serve(ctx, fmt.Sprint(name, "-", starts), spec)
		return err
	}, err
}

func (w *Servers) serve(ctx context.Context, name string, spec proc.Spec) (*proc.Process, error) {
	log, err := os.Create(filepath.Join(w.LogDir(), name+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	// Started through this link, the process names its workspace, which is how Clean knows that a PID is still ours.
	link := filepath.Join(w.binDir(), name)
	if err := os.Symlink(spec.Path, link); err != nil {
		return nil, err
	}
	spec.Path, spec.Outlive = link, w.Retain
	server, err := proc.Start(spec, log, log)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	w.mu.Lock()
	w.servers = append(w.servers, server)
	w.own = append(w.own, server)
	w.mu.Unlock()
	if w.Retain {
		ctx = context.WithoutCancel(ctx)
	}
	go func() {
		err := server.Wait(ctx)
		w.mu.Lock()
		defer w.mu.Unlock()
		if !w.closing && !w.stopped && !slices.Contains(w.replaced, server) && ctx.Err() == nil {
			w.fail(&DeathError{Server: name, Cause: err})
		}
	}()
	err = w.note(func(l *ledger) { l.Processes = append(l.Processes, ledgerProcess{PID: server.PID(), Path: link}) })
	if err != nil {
		// `hookdiff clean` would never find it.
		w.fail(err)
		server.Kill()
	}
	return server, err
}

// StopServers kills the servers, unless they are retained. Their state is thrown away, so none needs a graceful end.
func (w *Workspace) StopServers() {
	w.mu.Lock()
	w.closing = true
	servers := slices.Clone(w.servers)
	w.mu.Unlock()
	if w.Retain {
		return
	}
	for _, server := range slices.Backward(servers) {
		server.Kill()
	}
}
