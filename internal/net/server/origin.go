package server

import (
	"maps"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"spellcast/internal/net/netaddr"
)

const (
	// connectRate and connectBurst limit how often one other machine may connect, which also bounds how fast it can
	// guess passwords.
	connectRate  = 5 // a second
	connectBurst = 100
	// sweepInterval is how often an originLimiter forgets the machines that it no longer needs to limit.
	sweepInterval = time.Minute
)

// An origin identifies the machine that a connection comes from. The zero origin is this machine,
// which has no limits of its own, because a tunnel makes many players appear to come from it.
type origin netip.Prefix

func (o origin) isLocal() bool { return o == origin{} }

// originOf returns the origin of a remote address.
func originOf(addr net.Addr) origin { return origin(netaddr.MachineOf(addr)) }

// An originLimiter limits the number and the rate of connections from each origin. Its zero value is ready to use.
type originLimiter struct {
	usage     map[origin]*originUsage
	lastSweep time.Time
}

type originUsage struct {
	connections    int
	connectLimiter *rate.Limiter
}

// acquire counts a new connection. It returns false, and counts nothing,
// if the origin already has maxConnections or is connecting too often.
func (l *originLimiter) acquire(from origin, maxConnections int) bool {
	if from.isLocal() {
		return true
	}
	if l.usage == nil {
		l.usage = map[origin]*originUsage{}
	} else if time.Since(l.lastSweep) > sweepInterval {
		l.sweep()
	}
	usage := l.usage[from]
	if usage == nil {
		usage = &originUsage{connectLimiter: rate.NewLimiter(connectRate, connectBurst)}
		l.usage[from] = usage
	}
	if usage.connections >= maxConnections || !usage.connectLimiter.Allow() {
		return false
	}
	usage.connections++
	return true
}

// release stops counting a connection that has ended.
func (l *originLimiter) release(from origin) {
	if usage := l.usage[from]; usage != nil {
		usage.connections--
	}
}

// sweep forgets the origins that have no connections and a full token bucket.
func (l *originLimiter) sweep() {
	l.lastSweep = time.Now()
	maps.DeleteFunc(l.usage, func(_ origin, usage *originUsage) bool {
		return usage.connections == 0 && usage.connectLimiter.Tokens() == connectBurst
	})
}
