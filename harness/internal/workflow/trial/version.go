package trial

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// stamped is set at link time in a release archive.
var stamped string

// Version is hookdiff's own.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(stamped, info.Main.Version, "(devel)")
	}
	return stamped
}

func cost() *results.Cost {
	var own, children syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children) != nil {
		return nil
	}
	seconds := func(usage syscall.Rusage) float64 {
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Round(10 * time.Millisecond).Seconds()
	}
	// Linux counts KiB and macOS bytes.
	peak := own.Maxrss >> 10
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return &results.Cost{OwnCPUSeconds: seconds(own), ChildrenCPUSeconds: seconds(children), OwnPeakMiB: peak}
}
