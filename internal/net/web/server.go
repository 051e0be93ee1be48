package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/fsutil"
)

const (
	// requestTimeout is how long a client has for the TLS handshake, and again to send a request. It is longer than
	// a socket's client waits for a greeting, so a player who leaves out http:// is told so, and does not redial.
	requestTimeout = 12 * time.Second
	// idleTimeout is how long a connection is kept open between two requests.
	idleTimeout = 30 * time.Second
	// maxHeaderSize is roughly the most bytes in a request. Other programs on the same host may have set many cookies.
	maxHeaderSize = 32 << 10
	// maxPEMSize is the largest file of certificates or keys that is read.
	maxPEMSize = 1 << 20
)

// A Server is an HTTP server for a [Handler], which is listening but does not serve until it is started.
type Server struct {
	config   netaddr.WebConfig
	listener net.Listener
	url      string
	http     http.Server
}

// Listen checks a configuration, reads its certificate and listens on its address. Unless exactPort is true, it takes
// any free port if the port of that address is unavailable. The caller must close the Server.
func Listen(ctx context.Context, config netaddr.WebConfig, exactPort bool) (*Server, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	tlsConfig, err := loadCertificate(config)
	if err != nil {
		return nil, err
	}
	return listenWith(ctx, config, tlsConfig, exactPort)
}

// ListenTLS is like [Listen] on the exact port, but takes its certificates from tlsConfig and not from files.
func ListenTLS(ctx context.Context, config netaddr.WebConfig, tlsConfig *tls.Config) (*Server, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	return listenWith(ctx, config, tlsConfig.Clone(), true)
}

// listenWith listens as a valid configuration says. It serves plain HTTP if tlsConfig is nil, and otherwise alters it.
func listenWith(ctx context.Context, config netaddr.WebConfig, tlsConfig *tls.Config, exactPort bool) (*Server, error) {
	addr, err := netaddr.ParseWeb(config.Address)
	if err != nil {
		return nil, err
	}
	listen := addr.ListenOrMove
	if exactPort {
		listen = addr.Listen
	}
	listener, err := listen(ctx)
	if err != nil {
		return nil, fmt.Errorf("web: %w", err)
	}
	addr = addr.WithPortOf(listener)
	config.Address = addr.String()
	if tlsConfig != nil {
		tlsConfig.MinVersion = tls.VersionTLS12
		// HTTP/2 is not offered, since a WebSocket needs HTTP/1.1 and the page has only a few files.
		tlsConfig.NextProtos = append([]string{"http/1.1"}, tlsConfig.NextProtos...)
		listener = tls.NewListener(listener, tlsConfig)
	}
	pageURL := cmp.Or(config.PublicURL, directURL(addr, tlsConfig))
	link, err := netaddr.ParseLink(pageURL)
	if err != nil {
		_ = listener.Close()
		return nil, fmt.Errorf("web: no link can be made to %v, so give web-url", addr)
	}
	return &Server{config: config, listener: listener, url: link.URL}, nil
}

// loadCertificate returns TLS settings with the certificate that a configuration names, or nil if it names none.
func loadCertificate(config netaddr.WebConfig) (*tls.Config, error) {
	if config.CertFile == "" {
		return nil, nil
	}
	chain, err := fsutil.ReadLimited(config.CertFile, maxPEMSize)
	if err != nil {
		return nil, fmt.Errorf("tls-cert %s: %w", config.CertFile, fsutil.UnwrapPath(err))
	}
	key, err := fsutil.ReadLimited(config.KeyFile, maxPEMSize)
	if err != nil {
		return nil, fmt.Errorf("tls-key %s: %w", config.KeyFile, fsutil.UnwrapPath(err))
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s are not a certificate and its key: %w", config.CertFile, config.KeyFile, err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}

// directURL returns the address of the page for a player who reaches the listener with no proxy between.
func directURL(addr netaddr.Address, tlsConfig *tls.Config) string {
	page := url.URL{Scheme: "http", Host: addr.Shareable()[0]}
	if tlsConfig == nil {
		return page.String()
	}
	page.Scheme = "https"
	if len(tlsConfig.Certificates) > 0 {
		page.Host = net.JoinHostPort(certifiedHost(page.Hostname(), tlsConfig.Certificates[0].Leaf), page.Port())
	}
	return page.String()
}

// certifiedHost returns the host if the certificate is valid for it, and otherwise a name that the certificate has.
// A listener on the loopback cannot be reached by any name but localhost.
func certifiedHost(host string, leaf *x509.Certificate) string {
	if leaf == nil || leaf.VerifyHostname(host) == nil {
		return host
	}
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return host
	}
	for _, name := range leaf.DNSNames {
		if !strings.Contains(name, "*") && (name == "localhost") == ip.IsLoopback() {
			return name
		}
	}
	return host
}

// URL returns the address at which players reach the page, in the form of [netaddr.Link.URL].
func (s *Server) URL() string { return s.url }

// Config returns the server's configuration, with the port on which it really listens.
func (s *Server) Config() netaddr.WebConfig { return s.config }

// Start serves in the background until the context ends or Close is called. It passes each WebSocket to accept.
// The log may be nil.
func (s *Server) Start(ctx context.Context, accept func(net.Conn), log *slog.Logger) {
	handler := NewHandler(Options{Accept: accept, URL: s.url, TrustProxy: s.config.TrustProxy, Log: log})
	s.StartHandler(ctx, handler, handler.log)
}

// StartHandler is like Start, but serves a site of the caller's, in which a [Handler] is mounted. It needs a log.
func (s *Server) StartHandler(ctx context.Context, handler http.Handler, log *slog.Logger) {
	s.http.Handler = handler
	s.http.ReadHeaderTimeout = requestTimeout
	s.http.ReadTimeout = requestTimeout
	s.http.WriteTimeout = stallTimeout
	s.http.IdleTimeout = idleTimeout
	s.http.MaxHeaderBytes = maxHeaderSize
	s.http.ConnState = newConnLimiter(s.config.TrustProxy).track
	// The default is standard error, where a write would kill a hosted table's server once its parent has gone.
	s.http.ErrorLog = slog.NewLogLogger(log.Handler(), slog.LevelInfo)
	context.AfterFunc(ctx, s.Close)
	go func() {
		if err := s.http.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the web is no longer served", "error", err)
		}
	}()
}

// Close stops listening and ends every HTTP connection at once. The WebSockets belong to whoever has accepted them.
func (s *Server) Close() {
	_ = s.http.Close()
	_ = s.listener.Close() // The HTTP server has not closed it unless it was serving.
}
