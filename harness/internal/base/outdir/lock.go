package outdir

import (
	"errors"
	"os"
	"slices"
	"syscall"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// Locks keeps other runs out of the folders that this one writes to. The zero value holds none.
// The lock is on the folder itself, so it leaves no file behind, and ends with the process.
type Locks struct{ folders []*os.File }

// Take locks a folder that exists, unless these locks have it already.
func (l *Locks) Take(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return fault.Input(err)
	}
	if slices.ContainsFunc(l.folders, func(held *os.File) bool { return sameFile(held, folder) }) {
		return folder.Close()
	}
	// Any other error is of a file system that has no locks, which is no reason to refuse the run.
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return errors.Join(fault.Inputf("--out %s: another run of hookdiff is writing there. Wait for it, or name another folder", dir), folder.Close())
	}
	l.folders = append(l.folders, folder)
	return nil
}

func sameFile(a, b *os.File) bool {
	first, firstErr := a.Stat()
	second, secondErr := b.Stat()
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Release lets go of all.
func (l *Locks) Release() {
	for _, folder := range l.folders {
		// Nothing was written through it.
		_ = folder.Close()
	}
	l.folders = nil
}
