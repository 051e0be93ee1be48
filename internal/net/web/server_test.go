package web

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"testing"

	"spellcast/internal/net/netaddr"
)

// A remoteConn seems to come from another machine, and notes whether it has been closed.
type remoteConn struct {
	net.Conn
	lastByte byte
	closed   bool
}

func (c *remoteConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, c.lastByte)} }

func (c *remoteConn) Close() error {
	c.closed = true
	return nil
}

// openBusy tells a limiter of that many connections from one machine, each of which is being answered.
func openBusy(l *connLimiter, lastByte byte, count int) []*remoteConn {
	var conns []*remoteConn
	for range count {
		conn := &remoteConn{lastByte: lastByte}
		l.track(conn, http.StateNew)
		l.track(conn, http.StateActive)
		conns = append(conns, conn)
	}
	return conns
}

func TestOneMachineHasOnlyItsShareOfHTTPConnections(t *testing.T) {
	l := newConnLimiter(false)
	conns := openBusy(l, 1, maxHTTPConnsPerMachine+1)
	if conns[0].closed || conns[maxHTTPConnsPerMachine-1].closed || !conns[maxHTTPConnsPerMachine].closed {
		t.Error("of a machine's busy connections, the one too many must be closed")
	}
	if openBusy(l, 2, 1)[0].closed {
		t.Error("another machine was refused")
	}
	l.track(conns[5], http.StateIdle)
	if openBusy(l, 1, 1)[0].closed || !conns[5].closed {
		t.Error("an idle connection did not make room")
	}
	l.track(conns[6], http.StateHijacked)
	if openBusy(l, 1, 1)[0].closed || conns[6].closed {
		t.Error("a WebSocket is still counted")
	}
}

func TestAProxyMayHaveEveryHTTPConnection(t *testing.T) {
	for i, conn := range openBusy(newConnLimiter(true), 1, maxHTTPConns+1) {
		if conn.closed != (i == 0) {
			t.Errorf("connection %d: closed is %v", i, conn.closed)
		}
	}
}

func TestTheURLNamesAHostThatABrowserCanOpen(t *testing.T) {
	names := []string{"*.example.org", "example.org", "localhost"}
	tlsConfig := &tls.Config{Certificates: []tls.Certificate{{Leaf: &x509.Certificate{DNSNames: names}}}}
	for listen, want := range map[string]string{
		"192.0.2.1:443":     "https://example.org:443",
		":8443":             "https://localhost:8443",
		"www.example.org:1": "https://www.example.org:1",
	} {
		addr, _ := netaddr.ParseWeb(listen)
		if got := directURL(addr, tlsConfig); got != want {
			t.Errorf("%s gives %s", listen, got)
		}
	}
	for _, listen := range []string{"0.0.0.0", "::"} {
		addr, _ := netaddr.ParseWeb(listen)
		page, _ := url.Parse(directURL(addr, nil))
		ip := net.ParseIP(page.Hostname())
		if ip == nil || ip.IsUnspecified() || page.Port() != netaddr.DefaultWebPort {
			t.Errorf("%s gives %s", listen, page)
		}
	}
}
