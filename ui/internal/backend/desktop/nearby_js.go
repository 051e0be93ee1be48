package desktop

import "spellcast/ui/internal/backend"

// NewNearbyFinder returns nil, since a page cannot send multicast.
func (tables) NewNearbyFinder() backend.NearbyFinder { return nil }
