package backend

import "spellcast/internal/solo/replay"

// Records gives access to past duels, which are named by their paths.
type Records interface {
	// ListDuels returns the paths of the player's past duels, the last played first.
	ListDuels() []string
	// SummariseDuel sums up a past duel for the player with that name. It is far faster than OpenDuel.
	SummariseDuel(path, playerName string) replay.Summary
	// DeleteDuels deletes past duels, and gives up any that could have been continued. It leaves a duel that is open in
	// a window. It returns the paths that are gone, and the error for the first that is not.
	DeleteDuels(paths []string) (deleted []string, err error)
	// IsDuel reports whether a path is named like a record or a script. It does not wait.
	IsDuel(path string) bool
	// OpenDuel reads a record or a script, to be watched. The seed settles the rolls that a script leaves open.
	OpenDuel(path string, seed uint64) (*replay.Duel, error)
	// ExportDuel saves a duel as a script, and returns the script's path.
	ExportDuel(d *replay.Duel) (path string, err error)
}
