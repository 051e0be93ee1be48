package backend

import "spellcast/duel"

// HostOptions describes a table to host on this machine.
type HostOptions struct {
	Terms duel.Terms
	// Windows has the wizard's name for each seat that is a window on this machine, and "" for every other seat.
	Windows  []string
	Password string
	// OpenToNetwork lets other machines connect. Otherwise the table listens only on the loopback.
	OpenToNetwork bool
}

// HostDefaults is what the host dialog suggests before the player has chosen anything.
type HostDefaults struct {
	// SeatNames has a wizard's name for each seat.
	SeatNames [duel.MaxWizards]string
	// NetworkAddress is the address that other machines will most likely use, if the table is open to them.
	NetworkAddress string
}
