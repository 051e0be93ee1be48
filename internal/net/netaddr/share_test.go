package netaddr

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
)

func parseIPs(text string) []netip.Addr {
	var ips []netip.Addr
	for word := range strings.FieldsSeq(text) {
		ips = append(ips, netip.MustParseAddr(word))
	}
	return ips
}

func TestTheAddressToGiveOutIsLiveAndOnTheDefaultRoute(t *testing.T) {
	const live = net.FlagUp | net.FlagRunning
	adapters := []adapter{
		{ips: parseIPs("192.168.56.1")},
		{flags: net.FlagUp, ips: parseIPs("172.17.0.1")},
		{flags: live, ips: parseIPs("fd00::5 10.8.0.2")},
		{flags: live, ips: parseIPs("192.168.1.20")},
	}
	for routeIPs, want := range map[string]string{
		"192.168.1.20 fd00::5": "[192.168.1.20 10.8.0.2 fd00::5]",
		"":                     "[10.8.0.2 192.168.1.20 fd00::5]",
		"fd00::5":              "[fd00::5 10.8.0.2 192.168.1.20]",
		"172.17.0.1":           "[10.8.0.2 192.168.1.20 fd00::5]",
	} {
		if got := fmt.Sprint(rankIPs(adapters, parseIPs(routeIPs))); got != want {
			t.Errorf("with default routes from %q: got %s, want %s", routeIPs, got, want)
		}
	}
	if got := fmt.Sprint(rankIPs(adapters[:2], nil)); got != "[127.0.0.1]" {
		t.Errorf("with no live adapter: got %s", got)
	}
}
