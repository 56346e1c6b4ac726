package workspace

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
)

// FreePort returns a loopback port for a child to listen on. It picks below the ephemeral range, where no
// outgoing connection can take the port before the child binds it.
func (w *Workspace) FreePort() (string, error) {
	for range 200 {
		port := strconv.Itoa(10000 + rand.IntN(20000))
		if _, given := w.portsGiven.LoadOrStore(port, true); given {
			continue
		}
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			return port, listener.Close()
		}
	}
	return "", errors.New("no free port on 127.0.0.1: is the loopback interface up?")
}
