package netaddr

import (
	"net"
	"net/netip"
	"slices"
)

// Shareable returns the addresses that other players can type to reach a listener on this address.
// A listener on all interfaces has one for each of the machine's IP addresses, with those of IPv4 first.
func (a Address) Shareable() []string {
	listening, err := netip.ParseAddrPort(a.address)
	if err != nil || !listening.Addr().IsUnspecified() {
		return []string{a.String()}
	}
	var addresses []string
	for _, ip := range machineIPs() {
		addresses = append(addresses, netip.AddrPortFrom(ip, listening.Port()).String())
	}
	return addresses
}

// machineIPs returns this machine's global unicast addresses, IPv4 first, or the loopback address if it has none.
func machineIPs() []netip.Addr {
	var ips []netip.Addr
	interfaceAddrs, _ := net.InterfaceAddrs() // a failure is treated as having no addresses
	for _, addr := range interfaceAddrs {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			ips = append(ips, prefix.Addr())
		}
	}
	if ips == nil {
		return []netip.Addr{netip.MustParseAddr(loopbackHost)}
	}
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return ips
}
