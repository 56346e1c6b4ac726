package proc

import (
	"fmt"
	"os"
)

// residentBytes is 0 for a process that is gone.
func residentBytes(pid int) int64 {
	var size, resident int64
	pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(pages), &size, &resident)
	return resident * int64(os.Getpagesize())
}
