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
	log, err := os.Create(filepath.Join(w.LogDir(), name+".log"))
	if err != nil {
		return err
	}
	defer log.Close()
	// Started through this link, the process names its workspace, which is how Clean knows that a PID is still ours.
	link := filepath.Join(w.binDir(), name)
	if err := os.Symlink(spec.Path, link); err != nil {
		return err
	}
	spec.Path, spec.Outlive = link, w.Retain
	server, err := proc.Start(spec, log, log)
	if err != nil {
		return fmt.Errorf("starting %s: %w", name, err)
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
		if !w.closing && !w.stopped && ctx.Err() == nil {
			w.fail(&DeathError{Server: name, Cause: err})
		}
	}()
	err = w.note(func(l *ledger) { l.Processes = append(l.Processes, ledgerProcess{PID: server.PID(), Path: link}) })
	if err != nil {
		// `hookdiff clean` would never find it.
		w.fail(err)
		server.Kill()
	}
	return err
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
