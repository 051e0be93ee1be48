package backend

import (
	"context"

	"spellcast/duel"
)

// A NearbyFinder looks for tables on the local network. It is not safe for concurrent use.
type NearbyFinder interface {
	// Search asks the network, waits a second or two, and returns the tables that have answered lately. Between calls
	// nothing is sent or received.
	Search(ctx context.Context) []NearbyTable
}

// A NearbyTable is a hosted table or a server's lobby on the local network. Its text is safe to show.
type NearbyTable struct {
	// Address is what to pass to Join or to ListTables.
	Address string
	// Host is the name of the host's wizard, or for a lobby the name of the machine. It may be empty.
	Host    string
	IsLobby bool
	// Tables counts a lobby's tables, and Seats a hosted table's seats.
	Tables, Seats int
	OpenSeats     int
	Rules         duel.Rules
	// Locked says that it takes a password to join or to watch.
	Locked bool
}
