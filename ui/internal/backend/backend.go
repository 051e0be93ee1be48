// Package backend declares everything that the window needs from the machine that it runs on. The screens and
// package app use only these interfaces, so they hold no server, process, lock or file code.
//
// Package desktop implements [Backend] for Linux, Windows and macOS.
package backend

import (
	"context"

	"spellcast/internal/settings"
	"spellcast/internal/solo/profile"
	"spellcast/themes"
)

// A Backend is the machine behind a window. Its methods are safe for concurrent use. A method may wait for a
// disk or the network, so the app calls it from a background task, unless its comment says that it does not wait.
type Backend interface {
	Tables
	ClubDuels
	Records
	Clubs
	Settings
	Profile
	Themes
	Clipboard
	Notifier

	// Close makes a last attempt to write whatever could not be saved. Its error names the files that are still behind.
	Close() error
}

// Settings stores the player's preferences.
type Settings interface {
	// LoadSettings always returns usable settings. The notice is empty, or tells the player what was wrong with
	// the stored ones. It must be called once before SaveSettings.
	LoadSettings() (loaded settings.Settings, notice string)
	SaveSettings(settings.Settings) error
}

// Profile stores the player's progress, which all the windows on a machine share.
type Profile interface {
	// LoadProfile always returns a usable profile. The notice is empty, or tells the player what was wrong with the
	// stored one. It must be called once before UpdateProfile.
	LoadProfile() (loaded profile.Profile, notice string)
	// UpdateProfile applies changes to the profile as it is now stored, and returns the result. Changes that cannot be
	// saved are still part of the result, and are tried again later. With no changes, it only reads the profile.
	UpdateProfile(changes ...profile.Change) (profile.Profile, error)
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
