package web

// This file decides which page a request comes from, and which machine.

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A page's script cannot add these headers to the request for a WebSocket. So they come from a proxy, or else from a
// program that could as well have left out its Origin.
const (
	forwardedFor   = "X-Forwarded-For"
	forwardedHost  = "X-Forwarded-Host"
	forwardedProto = "X-Forwarded-Proto"
)

// isOwnOrigin reports whether a request comes from this server's own page, or from a program that is no browser.
func (h *Handler) isOwnOrigin(r *http.Request) bool {
	origins := r.Header.Values("Origin")
	if len(origins) == 0 {
		return true
	}
	origin, err := url.Parse(origins[0])
	if err != nil || len(origins) > 1 || origin.Scheme != "http" && origin.Scheme != "https" {
		return false
	}
	if strings.EqualFold(origin.Host, h.page.Host) {
		// Anyone on the network can forge the http twin of an https page.
		return origin.Scheme == h.page.Scheme
	}
	isDowngraded := r.TLS != nil && origin.Scheme == "http" && !isForwarded(r)
	return !isDowngraded && strings.EqualFold(origin.Host, requestedHost(r)) && h.IsOwnHost(r)
}

// requestedHost returns the host and port that the browser has asked for, which a proxy may have moved out of Host.
func requestedHost(r *http.Request) string {
	first, _, _ := strings.Cut(r.Header.Get(forwardedHost), ",")
	return cmp.Or(strings.TrimSpace(first), r.Host)
}

func isForwarded(r *http.Request) bool {
	return r.Header.Get(forwardedFor) != "" || r.Header.Get(forwardedHost) != ""
}

// IsOwnHost reports whether a request's Host is this server's name. In DNS rebinding, another site points its own name
// at this machine, so that its page's Origin agrees with Host. A certificate or a proxy has checked the name already,
// and no site can point an IP address or a name of the local network anywhere.
func (h *Handler) IsOwnHost(r *http.Request) bool {
	if r.TLS != nil || isForwarded(r) {
		return true
	}
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if _, err := netip.ParseAddr(name); err == nil || name == h.page.Hostname() {
		return true
	}
	return !strings.Contains(name, ".") || strings.HasSuffix(name, ".local") || strings.HasSuffix(name, ".localhost")
}

// IsPrivate reports whether nobody else could have read a request on its way. Each link must be encrypted or within
// this machine, and only a trusted proxy can vouch for the link from the client to itself.
func (h *Handler) IsPrivate(r *http.Request) bool {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	isFromThisMachine := err != nil || peer.Addr().Unmap().IsLoopback() // A Unix socket has no IP address.
	if r.TLS == nil && !isFromThisMachine {
		return false
	}
	scheme := lastEntry(r, forwardedProto)
	if !isForwarded(r) && scheme == "" && r.Header.Get("Forwarded") == "" {
		return true
	}
	return h.trustProxy && strings.EqualFold(scheme, "https")
}

// IsHTTPS reports whether the address that the client has asked for begins with https.
func (h *Handler) IsHTTPS(r *http.Request) bool {
	return r.TLS != nil || h.trustProxy && strings.EqualFold(lastEntry(r, forwardedProto), "https")
}

// lastEntry returns the last entry in a header that is a list, or "".
func lastEntry(r *http.Request, header string) string {
	entries := strings.Join(r.Header.Values(header), ",")
	return strings.TrimSpace(entries[strings.LastIndex(entries, ",")+1:])
}

// ClientAddr returns the address by which a request's client is limited and logged. Only the last entry of
// X-Forwarded-For is the trusted proxy's own. The client may have written any of the others.
func (h *Handler) ClientAddr(r *http.Request) net.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	if h.trustProxy {
		last := lastEntry(r, forwardedFor)
		if ip, err := netip.ParseAddr(last); err == nil {
			peer = netip.AddrPortFrom(ip, 0)
		} else if withPort, err := netip.ParseAddrPort(last); err == nil {
			peer = withPort
		}
	}
	if !peer.IsValid() {
		return &net.UnixAddr{Net: "unix", Name: r.RemoteAddr}
	}
	return net.TCPAddrFromAddrPort(peer)
}
