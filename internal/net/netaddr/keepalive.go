package netaddr

import (
	"net"
	"time"
)

const (
	// After keepAliveIdle of silence, the system sends up to keepAliveProbes probes, keepAliveInterval apart.
	keepAliveIdle     = 4 * time.Second
	keepAliveInterval = time.Second
	keepAliveProbes   = 3
	// deadPeerTimeout is how long it takes for all the probes to go unanswered.
	deadPeerTimeout = keepAliveIdle + keepAliveProbes*keepAliveInterval
)

// EnableKeepAlive makes the system end a TCP connection whose peer has stopped responding. That is the only way to
// detect a dead peer that sends no pings. It takes 7 seconds, or up to twice as long if a write restarts the wait.
// Other kinds of connection are left as they are.
func EnableKeepAlive(conn net.Conn) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	// A system that lacks these options merely takes longer to notice.
	_ = tcp.SetKeepAliveConfig(net.KeepAliveConfig{
		Enable:   true,
		Idle:     keepAliveIdle,
		Interval: keepAliveInterval,
		Count:    keepAliveProbes,
	})
	setRetransmitTimeout(tcp, deadPeerTimeout)
}
