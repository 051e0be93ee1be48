package netaddr

import (
	"net"
	"net/netip"
	"slices"
)

// Shareable returns the addresses that other players can type to reach a listener on this address.
// A listener on all interfaces has one for each IP address of the machine's live adapters, with the best first.
func (a Address) Shareable() []string {
	listening, err := netip.ParseAddrPort(a.address)
	if err != nil || !listening.Addr().IsUnspecified() {
		return []string{a.String()}
	}
	var addresses []string
	for _, ip := range rankIPs(machineAdapters(), defaultRouteIPs()) {
		addresses = append(addresses, netip.AddrPortFrom(ip, listening.Port()).String())
	}
	return addresses
}

// An adapter is one of this machine's network interfaces.
type adapter struct {
	flags net.Flags
	ips   []netip.Addr
}

// isLive reports whether the adapter is switched on and has a link.
func (a adapter) isLive() bool { return a.flags&net.FlagUp != 0 && a.flags&net.FlagRunning != 0 }

// machineAdapters returns this machine's adapters with their global unicast addresses. Whatever cannot be read is
// left out.
func machineAdapters() []adapter {
	var adapters []adapter
	interfaces, _ := net.Interfaces()
	for _, networkInterface := range interfaces {
		found := adapter{flags: networkInterface.Flags}
		addrs, _ := networkInterface.Addrs()
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			if err == nil && prefix.Addr().IsGlobalUnicast() {
				found.ips = append(found.ips, prefix.Addr())
			}
		}
		adapters = append(adapters, found)
	}
	return adapters
}

// defaultRouteIPs returns this machine's own addresses on its default routes, that of IPv4 first.
func defaultRouteIPs() []netip.Addr {
	var ips []netip.Addr
	// These addresses are reserved for documentation, so only a default route leads to them.
	for _, remote := range []string{"203.0.113.1:9", "[2001:db8::1]:9"} {
		// Connecting a UDP socket sends nothing. It only makes the system choose a route and a local address.
		conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(remote)))
		if err != nil {
			continue
		}
		ips = append(ips, conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap())
		_ = conn.Close()
	}
	return ips
}

// rankIPs returns the addresses of the live adapters, or the loopback address if there are none. The first of routeIPs
// that is among them comes first. Of the others, those of IPv4 come before those of IPv6.
func rankIPs(adapters []adapter, routeIPs []netip.Addr) []netip.Addr {
	var ips []netip.Addr
	for _, a := range adapters {
		if a.isLive() {
			ips = append(ips, a.ips...)
		}
	}
	if len(ips) == 0 {
		return []netip.Addr{netip.MustParseAddr(loopbackHost)}
	}
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	for _, routeIP := range routeIPs {
		if i := slices.Index(ips, routeIP); i >= 0 {
			return slices.Concat(ips[i:i+1], ips[:i], ips[i+1:])
		}
	}
	return ips
}
