package backend

import "spellcast/duel"

// TableOptions describes a table to host on this machine.
type TableOptions struct {
	Terms duel.Terms
	// Windows has the wizard's name for each seat that is a window on this machine, and "" for every other seat.
	Windows  []string
	Password string
	// OpenToNetwork lets other machines connect. Otherwise the table listens only on the loopback.
	OpenToNetwork bool
	// Web also serves the game to browsers, and so gives the table a link.
	Web bool
}
