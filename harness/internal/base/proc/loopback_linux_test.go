package proc

import (
	"fmt"
	"net"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

func TestAChildsPortIsBoundToLoopback(t *testing.T) {
	// The child inherits the socket, so its state can be read here. The address is loopback's, and the binding to a device is what is tested.
	socket := must.Get(must.Get(net.Listen("tcp", "127.0.0.1:0")).(*net.TCPListener).File())
	defer socket.Close()
	child := must.Get(Start(Spec{Path: "sleep", Args: []string{"60"}, Stdin: socket, ListensEverywhere: true}, nil, nil))
	defer child.Kill()
	must.Do(kubeapi.Until(t.Context(), "the binding", time.Minute, func() error {
		if device, _ := unix.GetsockoptString(int(socket.Fd()), unix.SOL_SOCKET, unix.SO_BINDTODEVICE); device != "lo" {
			return fmt.Errorf("the socket is bound to %q", device)
		}
		return nil
	}))
}
