package main

import (
	"context"
	"net"
	"net/netip"
	"os"
	"strings"

	"spellcast/internal/net/nearby"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
)

// announceLobby tells the local network of a server's lobby until the context ends. A server at a public address is
// not announced: its neighbours are strangers in a data centre, and the whole internet could query it.
func announceLobby(ctx context.Context, srv *server.Server, listener net.Listener) {
	best, err := netip.ParseAddrPort(netaddr.OfListener(listener).Shareable()[0])
	if err != nil || best.Addr().IsGlobalUnicast() && !best.Addr().IsPrivate() {
		return
	}
	fullName, _ := os.Hostname() // A listing may have no name.
	machineName, _, _ := strings.Cut(fullName, ".")
	nearby.Announce(ctx, listener.Addr(), func() (nearby.Listing, bool) {
		return nearby.OfLobby(machineName, srv.DefaultRules(), srv.HasPassword(), srv.Tables()), true
	})
}
