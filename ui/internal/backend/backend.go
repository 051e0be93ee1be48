// Package backend declares everything that the window needs from the machine that it runs on. The screens and
// package app use only these interfaces, so they hold no server, process, lock or file code.
//
// Package desktop implements [Backend] for Linux, Windows and macOS.
package backend

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/internal/settings"
	"spellcast/internal/solo/replay"
	"spellcast/netclient"
	"spellcast/themes"
)

// A Backend is the machine behind a window. Its methods are safe for concurrent use. A method may wait for a
// disk or the network, so the app calls it from a background task, unless its comment says that it does not wait.
type Backend interface {
	Tables
	Records
	Settings
	Themes
	Clipboard

	// Close makes a last attempt to write whatever could not be saved. Its error names the files that are still behind.
	Close() error
}

// Tables seats the player at a table, whether that is in this process, on this machine or on a server.
type Tables interface {
	// ParseBots returns the seats of a duel between the player, who is first, and the bots that a command line names.
	ParseBots(bots []string) ([]duel.Place, error)
	// Play starts a duel against bots. The player takes the first seat.
	Play(name string, terms duel.Terms) (TableConn, error)
	// PlayOn starts a duel against bots from a point in a past duel.
	PlayOn(branch Branch) (TableConn, error)

	// DefaultSeatNames returns the wizard's name that the host dialog suggests for each seat. It does not wait.
	DefaultSeatNames() [duel.MaxWizards]string
	// NetworkAddress returns the address by which other machines will most likely reach a table that is hosted here.
	// It asks the system for its network adapters, but does not wait for the network.
	NetworkAddress() string
	// ValidateTable returns an error if the options do not describe a table, and otherwise cleans their names.
	// It does not wait.
	ValidateTable(options *TableOptions) error
	// Host opens a table on this machine, and returns the seat of its first window. It opens the other windows too.
	Host(ctx context.Context, options TableOptions) (TableConn, error)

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
}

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

// Settings stores the player's preferences.
type Settings interface {
	// LoadSettings always returns usable settings. The notice is empty, or tells the player what was wrong with
	// the stored ones. It must be called once before SaveSettings.
	LoadSettings() (loaded settings.Settings, notice string)
	SaveSettings(settings.Settings) error
}

// Themes finds, loads and installs themes.
type Themes interface {
	// ThemeIDs lists the built-in themes, and then the player's own.
	ThemeIDs() []string
	// LoadTheme loads a theme by its ID or its path.
	LoadTheme(name string) (*themes.Theme, error)
	// WatchTheme returns a channel that receives a value whenever the theme's files change, until the context
	// ends. The channel is nil if the files cannot be watched.
	WatchTheme(ctx context.Context, theme *themes.Theme) <-chan struct{}
	// InstallTheme copies a folder or a zip file to the player's themes, and returns its ID there.
	InstallTheme(path string) (id string, err error)
}

// Clipboard is the system's clipboard. Its errors are written to be shown to the player.
type Clipboard interface {
	ReadClipboard() (string, error)
	WriteClipboard(text string) error
}
