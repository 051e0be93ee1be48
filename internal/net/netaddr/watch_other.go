//go:build !linux

package netaddr

import (
	"net"
	"time"
)

// limitResending leaves the system's own limit in place.
func limitResending(*net.TCPConn, time.Duration) {}
