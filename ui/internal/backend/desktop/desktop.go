// Package desktop is the window's [backend.Backend] on Linux, Windows and macOS. It keeps files in the game's home
// directory, and runs tables in this process or in child processes. Package browser builds on it, so all but the
// clipboard compiles for GOOS=js too.
package desktop

import (
	"context"
	"errors"

	"spellcast/internal/local"
	"spellcast/internal/settings"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
	"spellcast/internal/sys/filestore"
	"spellcast/themes"
	"spellcast/ui/internal/backend"
)

// desktopBackend implements [backend.Backend] by embedding one type for each of its parts.
type desktopBackend struct {
	tables
	clubDuels
	records
	*settingsStore
	*profileStore
	*clubStore
	themeStore
	backend.Clipboard
	notifier
}

// NewWithClipboard returns the backend of a machine that has the given clipboard.
func NewWithClipboard(machine *local.Machine, clipboard backend.Clipboard) backend.Backend {
	return desktopBackend{
		tables:        tables{machine},
		clubDuels:     clubDuels{machine},
		records:       records{machine},
		settingsStore: &settingsStore{home: machine.Home},
		profileStore:  &profileStore{home: machine.Home},
		clubStore:     &clubStore{store: filestore.Store[clubsFile](machine.Home)},
		themeStore:    themeStore{themes.ShelfIn(machine.Home)},
		Clipboard:     clipboard,
	}
}

func (b desktopBackend) Close() error {
	err := errors.Join(b.tables.machine.Close(), b.flushClubs())
	if file := b.settingsStore.file; file != nil {
		err = errors.Join(err, file.Close())
	}
	if file := b.profileStore.file; file != nil {
		err = errors.Join(err, file.Close())
	}
	return err
}

// settingsStore implements [backend.Settings].
type settingsStore struct {
	home string
	// file is nil until LoadSettings has been called.
	file *settingsfile.File
}

func (s *settingsStore) LoadSettings() (loaded settings.Settings, notice string) {
	s.file, loaded, notice = settingsfile.Load(s.home)
	return loaded, notice
}

func (s *settingsStore) SaveSettings(prefs settings.Settings) error { return s.file.Save(prefs) }

// profileStore implements [backend.Profile].
type profileStore struct {
	home string
	// file is nil until LoadProfile has been called.
	file *profilefile.File
}

func (s *profileStore) LoadProfile() (loaded profile.Profile, notice string) {
	s.file, loaded, notice = profilefile.Load(s.home)
	return loaded, notice
}

func (s *profileStore) UpdateProfile(changes ...profile.Change) (profile.Profile, error) {
	return s.file.Update(changes...)
}

// themeStore implements [backend.Themes].
type themeStore struct{ shelf themes.Shelf }

func (t themeStore) ThemeIDs() []string { return t.shelf.IDs() }

func (t themeStore) LoadTheme(name string) (*themes.Theme, error) { return t.shelf.Load(name) }

func (t themeStore) InstallTheme(path string) (string, error) { return t.shelf.Install(path) }

func (themeStore) WatchTheme(ctx context.Context, theme *themes.Theme) <-chan struct{} {
	// If the system can watch no more files, the player only has to choose the theme again to reload it.
	changed, _ := theme.Watch(ctx)
	return changed
}
