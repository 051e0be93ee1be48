package backend

import "spellcast/internal/solo/replay"

// Records gives access to past duels, which are named by their paths.
type Records interface {
	// ListDuels returns the paths of the player's past duels, the last played first.
	ListDuels() []string
	// IsDuel reports whether a path is named like a record or a script. It does not wait.
	IsDuel(path string) bool
	// OpenDuel reads a record or a script, to be watched. The seed settles the rolls that a script leaves open.
	OpenDuel(path string, seed uint64) (*replay.Duel, error)
	// ExportDuel saves a duel as a script, and returns the script's path.
	ExportDuel(d *replay.Duel) (path string, err error)
}
