package charts

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"k8s.io/client-go/transport"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

var errArchiveTooLarge = fmt.Errorf("the archive is over the limit of %d MiB", chart.MaxArchiveBytes>>20)

// limitedConnection ends a download that is past the limit, since Helm reads a whole archive into memory.
type limitedConnection struct {
	net.Conn
	left int
}

func (c *limitedConnection) Read(into []byte) (int, error) {
	if c.left <= 0 {
		return 0, errArchiveTooLarge
	}
	n, err := c.Conn.Read(into)
	c.left -= n
	return n, err
}

// archiveTransport gives each request a connection of its own, with room for one archive and its framing.
func archiveTransport(caFile, certFile, keyFile string, insecure bool) (*http.Transport, error) {
	if insecure {
		// Helm takes both at once, and client-go refuses that.
		caFile = ""
	}
	config, err := transport.TLSConfigFor(&transport.Config{TLS: transport.TLSConfig{CAFile: caFile, CertFile: certFile, KeyFile: keyFile, Insecure: insecure}})
	dialer := net.Dialer{Timeout: 30 * time.Second}
	return &http.Transport{
		TLSClientConfig: config, Proxy: http.ProxyFromEnvironment, DisableCompression: true, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			connection, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return &limitedConnection{Conn: connection, left: chart.MaxArchiveBytes + 1<<20}, nil
		},
	}, err
}
