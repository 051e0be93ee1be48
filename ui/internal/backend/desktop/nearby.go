//go:build !js

package desktop

import (
	"context"

	"spellcast/internal/net/nearby"
	"spellcast/ui/internal/backend"
)

func (tables) NewNearbyFinder() backend.NearbyFinder {
	if !nearby.IsEnabled() {
		return nil
	}
	return &nearbyFinder{}
}

// nearbyFinder implements [backend.NearbyFinder].
type nearbyFinder struct{ finder nearby.Finder }

func (f *nearbyFinder) Search(ctx context.Context) []backend.NearbyTable {
	var found []backend.NearbyTable
	for _, table := range f.finder.Search(ctx) {
		found = append(found, backend.NearbyTable{
			Address:   table.Address,
			Host:      table.Host,
			IsLobby:   table.IsLobby,
			Tables:    table.Tables,
			Seats:     table.Seats,
			OpenSeats: table.OpenSeats,
			Rules:     table.Rules,
			Locked:    table.Locked,
		})
	}
	return found
}
