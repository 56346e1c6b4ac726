package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

// Clean removes the workspaces of runs that were killed or retained, with their processes and kind clusters.
// It leaves running ones, other users' and anything without our ledger. It returns a line for each thing removed.
func Clean(ctx context.Context, deleteCluster func(KindCluster, string) error) ([]string, error) {
	entries, err := os.ReadDir(os.TempDir())
	if err != nil {
		return nil, err
	}
	var removed []string
	var problems []error
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) || !ownedByUs(entry) {
			continue
		}
		lines, err := cleanOne(ctx, filepath.Join(os.TempDir(), entry.Name()), deleteCluster)
		removed, problems = append(removed, lines...), append(problems, err)
	}
	return removed, errors.Join(problems...)
}

func ownedByUs(entry os.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid()
}

func cleanOne(ctx context.Context, dir string, deleteCluster func(KindCluster, string) error) ([]string, error) {
	data, err := os.ReadFile(filepath.Join(dir, ledgerFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var left ledger
	if err := errors.Join(err, json.Unmarshal(data, &left)); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if free, err := lock.TryLock(); err != nil || !free {
		return nil, err
	}
	defer lock.Close()

	var removed []string
	for _, p := range left.Processes {
		if strings.HasPrefix(p.Path, dir) && strings.HasPrefix(commandLine(ctx, p.PID), p.Path) && syscall.Kill(p.PID, syscall.SIGKILL) == nil {
			removed = append(removed, fmt.Sprintf("process %d (%s)", p.PID, filepath.Base(p.Path)))
		}
	}
	for _, c := range left.Clusters {
		if err := deleteCluster(c, dir); err != nil {
			return removed, fmt.Errorf("deleting kind cluster %s: %w", c.Name, err)
		}
		removed = append(removed, "kind cluster "+c.Name)
	}
	if err := removeTree(dir); err != nil {
		return removed, err
	}
	return append(removed, "folder "+dir), nil
}

func commandLine(ctx context.Context, pid int) string {
	if data, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); err == nil {
		return string(data)
	}
	// macOS has no /proc. For a process that is gone, ps fails and prints nothing.
	line, _ := proc.Output(ctx, proc.Spec{Path: "ps", Args: []string{"-o", "command=", "-p", strconv.Itoa(pid)}})
	return line
}
