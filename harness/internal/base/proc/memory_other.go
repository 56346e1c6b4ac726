//go:build !linux

package proc

import (
	"context"
	"fmt"
	"strconv"
)

// residentBytes is 0 for a process that is gone.
func residentBytes(pid int) int64 {
	var kibibytes int64
	text, _ := Output(context.Background(), Spec{Path: "ps", Args: []string{"-o", "rss=", "-p", strconv.Itoa(pid)}})
	_, _ = fmt.Sscan(text, &kibibytes)
	return kibibytes << 10
}
