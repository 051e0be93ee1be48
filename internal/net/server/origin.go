package server

import (
	"maps"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

// One other machine may connect this often, which also bounds how fast it can guess passwords.
const knockRate, knockBurst = 5, 100

// An origin is another machine. The zero origin is this one, which has no limits of its own: a tunnel brings many players from it.
type origin netip.Prefix

func originOf(addr net.Addr) origin {
	tcp, ok := addr.(*net.TCPAddr)
	if !ok || tcp.IP.IsLoopback() {
		return origin{}
	}
	ip, bits := tcp.AddrPort().Addr().Unmap(), 64 // an IPv6 machine can take any address in its /64
	if ip.Is4() {
		bits = 32
	}
	prefix, _ := ip.Prefix(bits)
	return origin(prefix)
}

// origins counts connections by where they come from.
type origins struct {
	known map[origin]*visitor
	swept time.Time
}

type visitor struct {
	connections int
	knocks      *rate.Limiter
}

// enter counts a new connection, unless it is one too many or too soon.
func (o *origins) enter(from origin, most int) bool {
	if from == (origin{}) {
		return true
	}
	if o.known == nil {
		o.known = map[origin]*visitor{}
	} else if time.Since(o.swept) > time.Minute {
		o.swept = time.Now()
		maps.DeleteFunc(o.known, func(_ origin, v *visitor) bool { return v.connections == 0 && v.knocks.Tokens() == knockBurst })
	}
	v := o.known[from]
	if v == nil {
		v = &visitor{knocks: rate.NewLimiter(knockRate, knockBurst)}
		o.known[from] = v
	}
	if v.connections >= most || !v.knocks.Allow() {
		return false
	}
	v.connections++
	return true
}

func (o *origins) leave(from origin) {
	if v := o.known[from]; v != nil {
		v.connections--
	}
}
