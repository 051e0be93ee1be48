package backend

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/netclient"
)

// Tables seats the player at a table, whether that is in this process, on this machine or on a server.
type Tables interface {
	// SetFigure names the figure that everyone sees at each seat that the player takes from now on. With "" he has
	// the seat's default. It does not wait.
	SetFigure(name string)

	// ParseBots returns the seats of a duel between the player, who is first, and the bots that a command line names.
	ParseBots(bots []string) ([]duel.Place, error)
	// Play starts a duel against bots. The player takes the first seat.
	Play(name string, terms duel.Terms) (TableConn, error)
	// PlayOpening is like Play, but the duel begins with the sets of gestures in the record of an opening.
	PlayOpening(name string, terms duel.Terms, opening *record.Record) (TableConn, error)
	// PlayOn starts a duel against bots from a point in a past duel.
	PlayOn(branch Branch) (TableConn, error)

	// DefaultSeatNames returns the wizard's name that the host dialog suggests for each seat. It does not wait.
	DefaultSeatNames() [duel.MaxWizards]string
	// NetworkAddress returns the address by which other machines will most likely reach a table that is hosted here.
	// It asks the system for its network adapters, but does not wait for the network.
	NetworkAddress() string
	// MissingWebBuild returns the command that makes the browser build, or "" if a table that is hosted here has one.
	MissingWebBuild() string
	// ValidateTable returns an error if the options do not describe a table, and otherwise cleans their names.
	// It does not wait.
	ValidateTable(options *TableOptions) error
	// Host opens a table on this machine, and returns the seat of its first window. It opens the other windows too.
	Host(ctx context.Context, options TableOptions) (TableConn, error)

	// NewNearbyFinder returns nil if this machine cannot or may not look for tables nearby. It does not wait.
	NewNearbyFinder() NearbyFinder
	// ListTables asks a server for its lobby.
	ListTables(ctx context.Context, addr, password string) (netclient.Lobby, error)
	// Join asks a server for a seat, or to watch. A player who left a duel there gets that seat back.
	Join(ctx context.Context, addr string, options netclient.Options) (TableConn, error)

	// Unfinished returns the duels that the player has left and may resume, the latest first.
	Unfinished() []UnfinishedDuel
	// UnreadableTickets returns an error that names the file for each duel that Unfinished has had to leave out.
	UnreadableTickets() []error
}

// A Branch is a point in a past duel from which to play on.
type Branch struct {
	Record *record.Record
	// Sets is how many sets of gestures are kept.
	Sets int
	// Wizard is the seat that the player takes.
	Wizard duel.ID
	// Level is the bot that plays every other seat.
	Level bot.Spec
	// Levels holds the bots of the seats that Level is not to play.
	Levels map[duel.ID]bot.Spec
}
