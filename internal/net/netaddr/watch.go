package netaddr

import (
	"net"
	"time"
)

// EnableKeepAlive has the system end a TCP connection whose other end has gone silent, which is all there is to go
// on where that end sends no pings. It takes 7 seconds, or up to twice that if a write begins the wait afresh.
func EnableKeepAlive(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		// A system that lacks these options only takes longer.
		_ = tcp.SetKeepAliveConfig(net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: time.Second, Count: 3})
		limitResending(tcp, 7*time.Second)
	}
}
