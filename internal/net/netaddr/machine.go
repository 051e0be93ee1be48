package netaddr

import (
	"net"
	"net/netip"
)

// MachineOf returns the IP addresses that count as one machine with a remote address, for limits on connections.
// A whole IPv6 /64 is one machine, since a machine can take any address in it. This machine has the zero Prefix.
func MachineOf(addr net.Addr) netip.Prefix {
	tcp, ok := addr.(*net.TCPAddr)
	if !ok || tcp.IP.IsLoopback() {
		return netip.Prefix{}
	}
	ip := tcp.AddrPort().Addr().Unmap()
	bits := 64
	if ip.Is4() {
		bits = 32
	}
	prefix, _ := ip.Prefix(bits)
	return prefix
}
