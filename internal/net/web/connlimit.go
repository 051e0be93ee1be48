package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wsconn"
)

// The bounds on HTTP connections. A connection that becomes a WebSocket is counted by the game server instead.
const (
	maxHTTPConns           = 1024
	maxHTTPConnsPerMachine = 64
)

// A connLimiter bounds the connections of an HTTP server.
type connLimiter struct {
	// behindProxy lifts the bound for each machine, since every connection then comes from the proxy.
	behindProxy bool

	mu sync.Mutex
	// conns holds the open connections, in the order in which their states last changed.
	conns []httpConn
}

type httpConn struct {
	conn    net.Conn
	machine netip.Prefix
	// isBusy is true while a request is being answered.
	isBusy bool
}

func newConnLimiter(behindProxy bool) *connLimiter { return &connLimiter{behindProxy: behindProxy} }

// track is the server's [http.Server.ConnState] hook.
func (l *connLimiter) track(conn net.Conn, state http.ConnState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if state == http.StateNew {
		l.admit(conn)
		return
	}
	i := slices.IndexFunc(l.conns, func(c httpConn) bool { return c.conn == conn })
	if i < 0 {
		return
	}
	changed := l.conns[i]
	l.conns = slices.Delete(l.conns, i, i+1)
	if state == http.StateActive || state == http.StateIdle {
		changed.isBusy = state == http.StateActive
		l.conns = append(l.conns, changed)
	}
}

// admit counts a new connection. If that is one too many, it closes the connection that has waited longest for a
// request. If all the others are busy, a machine over its own bound loses the new connection, and a full server ends
// its oldest download, so that slow readers cannot keep everybody else out.
func (l *connLimiter) admit(conn net.Conn) {
	machine := netaddr.MachineOf(conn.RemoteAddr())
	l.conns = append(l.conns, httpConn{conn: conn, machine: machine})
	switch {
	case machine.IsValid() && !l.behindProxy && l.countFrom(machine) > maxHTTPConnsPerMachine:
		l.drop(slices.IndexFunc(l.conns, func(c httpConn) bool { return c.machine == machine && !c.isBusy }))
	case len(l.conns) > maxHTTPConns:
		waiting := slices.IndexFunc(l.conns[:maxHTTPConns], func(c httpConn) bool { return !c.isBusy })
		l.drop(max(waiting, 0))
	}
}

func (l *connLimiter) countFrom(machine netip.Prefix) int {
	count := 0
	for _, c := range l.conns {
		if c.machine == machine {
			count++
		}
	}
	return count
}

// drop closes the connection at an index of conns, and stops counting it.
func (l *connLimiter) drop(i int) {
	_ = wsconn.Transport(l.conns[i].conn).Close()
	l.conns = slices.Delete(l.conns, i, i+1)
}
