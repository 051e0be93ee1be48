// Package backend holds the types that pass between the window and the machine that it runs on.
package backend

import "spellcast/duel"

// HostOptions describes a table to host on this machine.
type HostOptions struct {
	Terms duel.Terms
	// Windows has the wizard's name for each seat that is a window here, and "" for the others.
	Windows  []string
	Password string
	// OpenToNetwork lets other machines join or watch. Otherwise the table listens on the loopback only.
	OpenToNetwork bool
}
