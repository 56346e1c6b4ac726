// Package inject puts failures between an engine and the API server, with a reverse proxy on loopback.
// Identities are tokens, which pass through, so the audit log keeps its users.
package inject

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
)

// Proxy passes everything on, unless a trap is armed for it. Several cells may share one.
type Proxy struct {
	address  string
	identity credentials
	cluster  *rest.Config
	upstream *url.URL
	// transport carries no credential of its own.
	transport http.RoundTripper
	forward   *httputil.ReverseProxy
	// alive ends the writes that are finished for an engine which has gone.
	alive context.Context

	mu    sync.Mutex
	traps []*Armed
}

// credentials are a server's, in PEM. client-go sends no token over plain HTTP, and Flux drops insecure TLS.
type credentials struct{ chain, key []byte }

var ownCredentials = sync.OnceValues(func() (own credentials, err error) {
	own.chain, own.key, err = cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	return own, err
})

// Start serves until ctx ends.
func Start(ctx context.Context, cluster *rest.Config) (_ *Proxy, err error) {
	p := &Proxy{alive: ctx, cluster: cluster}
	if p.upstream, err = url.Parse(cluster.Host); err != nil {
		return nil, err
	}
	if p.transport, err = rest.TransportFor(rest.AnonymousClientConfig(cluster)); err != nil {
		return nil, err
	}
	if p.identity, err = ownCredentials(); err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(p.identity.chain, p.identity.key)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// Broken connections are what the proxy is for.
	silent := log.New(io.Discard, "", 0)
	p.address = listener.Addr().String()
	p.forward = &httputil.ReverseProxy{
		Rewrite:   func(request *httputil.ProxyRequest) { request.SetURL(p.upstream) },
		Transport: p.transport,
		ErrorLog:  silent,
	}
	server := &http.Server{
		Handler:           p,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{pair}},
		ErrorLog:          silent,
		ReadHeaderTimeout: time.Minute,
	}
	go func() { _ = server.ServeTLS(listener, "", "") }()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return p, nil
}

// Address is its host and port.
func (p *Proxy) Address() string { return p.address }

// Route returns the same user, who reaches the cluster through the proxy.
func (p *Proxy) Route(user *rest.Config) *rest.Config {
	routed := rest.CopyConfig(user)
	routed.Host = "https://" + p.address
	routed.TLSClientConfig = rest.TLSClientConfig{CAData: p.identity.chain}
	return routed
}

func (p *Proxy) armed() []*Armed {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.traps)
}

func (p *Proxy) ServeHTTP(answer http.ResponseWriter, request *http.Request) {
	target := targetOf(request)
	switch {
	case target.Verb == "watch":
		p.forward.ServeHTTP(p.newWatch(answer, request, target), request)
	case target.IsResourceRequest && request.Method != http.MethodGet:
		p.serveWrite(answer, request, target)
	default:
		p.forward.ServeHTTP(answer, request)
	}
}
