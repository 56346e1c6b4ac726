package proc

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// keepToLoopback binds each listening socket of the child to the loopback device, and counts them. It is for a program that has no flag for that.
// A parent may borrow its child's descriptors, and since Linux 5.7 anyone may bind a socket to a device.
func (p *Process) keepToLoopback() (listeners int, err error) {
	child, err := unix.PidfdOpen(p.PID(), 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(child)
	descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.PID()))
	if err != nil {
		return 0, err
	}
	for _, descriptor := range descriptors {
		number, _ := strconv.Atoi(descriptor.Name())
		borrowed, err := unix.PidfdGetfd(child, number, 0)
		if errors.Is(err, unix.EBADF) {
			// The child has closed it meanwhile.
			continue
		} else if err != nil {
			return listeners, err
		}
		if listensOnNetwork(borrowed) {
			listeners++
			err = bindToLoopback(borrowed)
		}
		if err := errors.Join(err, unix.Close(borrowed)); err != nil {
			return listeners, err
		}
	}
	return listeners, nil
}

func listensOnNetwork(descriptor int) bool {
	listens, _ := unix.GetsockoptInt(descriptor, unix.SOL_SOCKET, unix.SO_ACCEPTCONN)
	domain, _ := unix.GetsockoptInt(descriptor, unix.SOL_SOCKET, unix.SO_DOMAIN)
	return listens == 1 && (domain == unix.AF_INET || domain == unix.AF_INET6)
}

func bindToLoopback(socket int) error {
	// Only root may bind a socket a second time.
	if device, _ := unix.GetsockoptString(socket, unix.SOL_SOCKET, unix.SO_BINDTODEVICE); device == "lo" {
		return nil
	}
	return unix.BindToDevice(socket, "lo")
}
