// Package web serves the browser build, and hands its WebSockets to a game server.
//
// A [Handler] does both, and can be mounted in another site under [http.StripPrefix]. A [Server] is an HTTP server
// for a Handler or such a site, with TLS, timeouts and a bound on its connections.
package web

import (
	"cmp"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wsconn"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/webdir"
)

// maxLoggedLength is the most characters of a request's header that go into the log.
const maxLoggedLength = 100

// commonHeaders are sent with every response.
var commonHeaders = map[string]string{
	"Content-Security-Policy":      webdir.ContentSecurityPolicy + "; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Permissions-Policy":           "camera=(), geolocation=(), microphone=()",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
	// The game in the page reads this header to tell a Spellcast server from a static file host.
	"Spellcast-Server": "1",
}

// Options holds the settings of a [Handler].
type Options struct {
	// Accept takes over each WebSocket, as a stream of frames. It applies the limits of a socket.
	Accept func(net.Conn)
	// URL is the address at which players reach the page, in the form of [netaddr.Link.URL]. A page from its origin may
	// always open a WebSocket. It may be empty.
	URL string
	// TrustProxy takes a client's address from the last entry of its X-Forwarded-For header.
	TrustProxy bool
	// Log may be nil.
	Log *slog.Logger
}

// A Handler serves the page at "/", the other files of the browser build beside it, and the WebSocket at "/ws".
type Handler struct {
	accept     func(net.Conn)
	page       url.URL
	trustProxy bool
	log        *slog.Logger
}

// NewHandler returns a Handler with those options.
func NewHandler(options Options) *Handler {
	h := &Handler{
		accept:     options.Accept,
		trustProxy: options.TrustProxy,
		log:        cmp.Or(options.Log, slog.New(slog.DiscardHandler)),
	}
	if page, err := url.Parse(options.URL); err == nil {
		h.page = *page
	}
	return h
}

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range commonHeaders {
		w.Header().Set(name, value)
	}
	name := h.fileName(r.URL.Path)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed, "Only GET and HEAD are served here.")
	case r.ContentLength != 0:
		refuse(w, http.StatusRequestEntityTooLarge, "A request to this server has no body.")
	case r.URL.Path != "" && r.URL.Path+"/" == h.page.Path && name != netaddr.WebSocketPath:
		// The page's own URLs are relative, so its address must end in a slash.
		http.Redirect(w, r, h.page.EscapedPath(), http.StatusFound)
	case name == netaddr.WebSocketPath:
		h.serveWebSocket(w, r)
	case name != "" && name != indexName:
		serveFile(w, r, name)
	case !h.IsOwnHost(r):
		// The page could not open its WebSocket, and a browser would not tell it why.
		refuse(w, http.StatusMisdirectedRequest, "This Spellcast server does not know itself by this name. "+
			"Use its IP address, or ask whoever runs it to start it with --web-url and the address of this page.")
	default:
		servePage(w, r)
	}
}

// fileName returns a request's path relative to the page. A proxy may have removed the page's own path, or left it.
func (h *Handler) fileName(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, h.page.Path), "/")
}

// refuse answers with an error, and closes the connection without reading any more from it.
func refuse(w http.ResponseWriter, status int, reason string) {
	w.Header().Set("Connection", "close")
	http.Error(w, reason, status)
}

// serveWebSocket opens a WebSocket and hands it over, unless the request comes from another site's page.
func (h *Handler) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	client := wsconn.Client{Addr: h.ClientAddr(r), IsPrivate: h.IsPrivate(r)}
	if !h.isOwnOrigin(r) {
		origin := safetext.Truncate(r.Header.Get("Origin"), maxLoggedLength)
		h.log.Info("WebSocket refused; if its origin is this server's page, give it as --web-url",
			"from", client.Addr, "origin", origin)
		refuse(w, http.StatusForbidden, "Only this server's own page may connect to it.")
		return
	}
	if conn, err := wsconn.Accept(w, r, client, netaddr.EnableKeepAlive); err == nil {
		h.accept(conn)
	}
}
