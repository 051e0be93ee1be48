package address

import (
	"net"
	"time"
)

// Watch has the system end a TCP connection whose other end has been silent
// for 11 seconds, which is all there is to go on where that end sends no pings.
func Watch(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		// A system that lacks these options only takes longer.
		_ = tcp.SetKeepAliveConfig(net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 3})
		limitResending(tcp, 11*time.Second)
	}
}
