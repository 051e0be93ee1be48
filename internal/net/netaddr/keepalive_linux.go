package netaddr

import (
	"net"
	"time"

	"golang.org/x/sys/unix"
)

// setRetransmitTimeout limits how long sent data may go unacknowledged before the connection is ended.
// Keep-alive does not cover that time, because no probes are sent during it.
func setRetransmitTimeout(conn *net.TCPConn, timeout time.Duration) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(timeout.Milliseconds()))
	})
}
