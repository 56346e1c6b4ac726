//go:build !linux

package proc

import "errors"

// keepToLoopback needs Linux, where a parent can reach its child's sockets.
func (p *Process) keepToLoopback() (listeners int, err error) { return 0, errors.ErrUnsupported }
