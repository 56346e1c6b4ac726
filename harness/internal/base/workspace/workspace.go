// Package workspace owns a run's private folder and its servers, and removes what a killed run left.
package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
)

const (
	prefix     = "hookdiff-"
	ledgerFile = "hookdiff-ledger.json"
	lockFile   = "lock"
)

// ledger lists what must be removed besides the folder.
type ledger struct {
	FormatVersion int             `json:"formatVersion"`
	Processes     []ledgerProcess `json:"processes"`
	Clusters      []KindCluster   `json:"clusters"`
}

type ledgerProcess struct {
	PID  int    `json:"pid"`
	Path string `json:"path"`
}

// KindCluster names a kind cluster and the container engine that runs it.
type KindCluster struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
}

// Workspace is a folder that only its user can read. It holds credentials and raw logs, which are no output.
type Workspace struct {
	Dir string
	// Retain keeps the folder and the servers when the run ends.
	Retain bool

	lock       *flock.Flock
	fail       context.CancelCauseFunc
	portsGiven sync.Map

	mu      sync.Mutex
	closing bool
	ledger  ledger
	servers []*proc.Process
}

// New makes a workspace. fail is called with a *DeathError when one of its servers ends unasked.
func New(retain bool, fail context.CancelCauseFunc) (*Workspace, error) {
	dir, err := os.MkdirTemp("", prefix)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: dir, Retain: retain, fail: fail, lock: flock.New(filepath.Join(dir, lockFile)), ledger: ledger{FormatVersion: 1}}
	if err := errors.Join(w.lock.Lock(), os.Mkdir(w.LogDir(), 0o700), os.Mkdir(w.binDir(), 0o700), w.note(func(*ledger) {})); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return w, nil
}

// LogDir holds the raw logs.
func (w *Workspace) LogDir() string { return filepath.Join(w.Dir, "logs") }

func (w *Workspace) binDir() string { return filepath.Join(w.Dir, "bin") }

// Sub makes a folder inside the workspace.
func (w *Workspace) Sub(parts ...string) (string, error) {
	dir := filepath.Join(w.Dir, filepath.Join(parts...))
	return dir, os.MkdirAll(dir, 0o700)
}

// NoteCluster is called before the cluster is made, so that `hookdiff clean` finds a half-made one too.
func (w *Workspace) NoteCluster(c KindCluster) error {
	return w.note(func(l *ledger) { l.Clusters = append(l.Clusters, c) })
}

func (w *Workspace) note(change func(*ledger)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.ledger)
	data, err := json.Marshal(w.ledger)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(w.Dir, ledgerFile), data)
}

// DeathError says that a server ended while it was needed.
type DeathError struct {
	Server string
	Cause  error
}

func (e *DeathError) Error() string {
	how := "exit status 0"
	if e.Cause != nil {
		how = e.Cause.Error()
	}
	return fmt.Sprintf("%s died (%s); its log is logs/%s.log", e.Server, how, e.Server)
}

// Serve starts a server with the log name.log, and watches over it. It ends with ctx, unless it is retained.
func (w *Workspace) Serve(ctx context.Context, name string, spec proc.Spec) error {
	return w.NewServers().Serve(ctx, name, spec)
}

// Close stops the servers and removes the folder, unless they are retained.
func (w *Workspace) Close() error {
	w.StopServers()
	if w.Retain {
		return w.lock.Unlock()
	}
	return errors.Join(removeTree(w.Dir), w.lock.Unlock())
}
