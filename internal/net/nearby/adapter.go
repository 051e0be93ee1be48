package nearby

import (
	"net"
	"net/netip"
	"slices"
)

// An adapter is a network interface that is up and can do multicast.
type adapter struct {
	net.Interface
	// networks holds the adapter's addresses, each with the length of its network's prefix.
	networks []netip.Prefix
}

// multicastAdapters returns the adapters that lead to a local network. It leaves out the loopback, the tunnels of
// VPNs, and whatever cannot be read.
func multicastAdapters() []adapter {
	const wanted = net.FlagUp | net.FlagRunning | net.FlagMulticast
	const unwanted = net.FlagLoopback | net.FlagPointToPoint
	var adapters []adapter
	interfaces, _ := net.Interfaces()
	for _, candidate := range interfaces {
		if candidate.Flags&(wanted|unwanted) != wanted {
			continue
		}
		found := adapter{Interface: candidate}
		addrs, _ := candidate.Addrs()
		for _, addr := range addrs {
			if network, err := netip.ParsePrefix(addr.String()); err == nil && isDialable(network.Addr()) {
				found.networks = append(found.networks, network)
			}
		}
		if len(found.networks) > 0 {
			adapters = append(adapters, found)
		}
	}
	return adapters
}

// isDialable reports whether another machine could connect to an address as it is written. A link-local address of
// IPv6 would need the name of that machine's adapter too.
func isDialable(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() || ip.Is4() && ip.IsLinkLocalUnicast()
}

// firstOnNetwork returns the first of the addresses that is on one of the adapter's networks. A finder accepts no
// other, so that an announcement cannot send a player to his own loopback or out to the internet.
func (a adapter) firstOnNetwork(ips []netip.Addr) (netip.Addr, bool) {
	for _, ip := range ips {
		if slices.ContainsFunc(a.networks, func(network netip.Prefix) bool { return network.Contains(ip) }) {
			return ip, true
		}
	}
	return netip.Addr{}, false
}

// addressesFor returns the adapter's addresses that reach a listener on an IP address, those of IPv4 first.
func (a adapter) addressesFor(listening netip.Addr) []netip.Addr {
	var ips []netip.Addr
	for _, network := range a.networks {
		ip := network.Addr()
		// A listener on all of IPv6 takes connections of IPv4 too.
		if ip == listening || listening.IsUnspecified() && (listening.Is6() || ip.Is4()) {
			ips = append(ips, ip)
		}
	}
	slices.SortStableFunc(ips, func(x, y netip.Addr) int { return x.BitLen() - y.BitLen() })
	return ips
}
