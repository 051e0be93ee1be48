//go:build !linux

package netaddr

import (
	"net"
	"time"
)

// setRetransmitTimeout does nothing on this system, whose own limit stays in place.
func setRetransmitTimeout(*net.TCPConn, time.Duration) {}
