package netaddr

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"time"
)

// AllInterfaces is every address of this machine, at the usual port, and Loopback only its own.
var (
	AllInterfaces = Address{"tcp", net.JoinHostPort("0.0.0.0", DefaultPort)}
	Loopback      = Address{"tcp", net.JoinHostPort("127.0.0.1", DefaultPort)}
)

// AnyPort returns the same host with the port left to the system.
func (a Address) AnyPort() Address {
	if host, _, err := net.SplitHostPort(a.address); err == nil && a.network == "tcp" {
		a.address = net.JoinHostPort(host, "0")
	}
	return a
}

// InUse reports whether something on this machine listens on the address. Listening
// would not always tell: some systems let one program have a port's loopback, and another the rest.
func (a Address) InUse(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	conn, err := a.dial(ctx)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

// Shareable returns what others can type to reach a listener on the address, the likeliest first.
func (a Address) Shareable() []string {
	listening, err := netip.ParseAddrPort(a.address)
	if err != nil || !listening.Addr().IsUnspecified() {
		return []string{a.String()}
	}
	var ips []netip.Addr
	own, _ := net.InterfaceAddrs() // with none, there is still the loopback
	for _, addr := range own {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			ips = append(ips, prefix.Addr())
		}
	}
	if ips == nil {
		ips = append(ips, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	var all []string
	for _, ip := range ips {
		all = append(all, netip.AddrPortFrom(ip, listening.Port()).String())
	}
	return all
}
