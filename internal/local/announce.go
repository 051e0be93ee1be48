//go:build !js

package local

import (
	"context"

	"spellcast/internal/net/nearby"
)

// announce tells the local network of the hosted table until the context ends, unless it listens on the loopback.
func (h *hostedServer) announce(ctx context.Context) {
	nearby.Announce(ctx, h.listener.Addr(), func() (nearby.Listing, bool) {
		tables := h.Tables()
		if len(tables) == 0 {
			return nearby.Listing{}, false
		}
		return nearby.OfTable(tables[0]), true
	})
}
