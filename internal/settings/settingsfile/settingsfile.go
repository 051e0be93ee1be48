// Package settingsfile reads and writes settings.toml, and finds the directory that holds the game's files.
package settingsfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"spellcast/internal/settings"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/storage"
)

const (
	fileName = "settings.toml"
	maxSize  = 64 << 10
)

// Home returns the game's home directory, which holds all its files: $SPELLCAST_HOME if that is set, and otherwise
// "spellcast" in the user's configuration directory.
func Home() (string, error) {
	if home := os.Getenv("SPELLCAST_HOME"); home != "" {
		return home, nil
	}
	configDir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep the game's files; set SPELLCAST_HOME: %w", err)
	}
	return filepath.Join(configDir, "spellcast"), nil
}

// contents is what a settings file holds.
type contents struct {
	settings settings.Settings
	// parsed is false if the file's text could not be had at all. Then settings is the zero value.
	parsed bool
}

// decode returns the valid values in a file's text, even with an error. A newer format counts above any damage, since
// what looks like damage may be right in that format.
func decode(data []byte) (contents, error) {
	s, version, err := settings.Parse(data)
	if version > settings.Format {
		err = storage.ErrNewerFormat
	}
	return contents{settings: s, parsed: true}, err
}

// usable returns the settings that were read, or else the defaults.
func (c contents) usable() settings.Settings {
	if !c.parsed {
		return settings.Defaults()
	}
	return c.settings
}

func storedFile(home string) *storage.File[contents] {
	path := filepath.Join(home, fileName)
	return &storage.File[contents]{Path: path, MaxSize: maxSize, Decode: decode, Durable: true}
}

// Peek returns the settings in a home directory, with the default for any that cannot be read. Unlike [Load], it
// neither reports nor repairs a damaged file.
func Peek(home string) settings.Settings {
	read, _ := storedFile(home).Read()
	return read.usable()
}

// A File is the settings file of one home directory. Its methods are safe for concurrent use.
type File struct {
	stored  *storage.File[contents]
	backlog storage.Backlog
	// readOnlyErr, if not nil, says why the file could not be loaded. The settings in use are then not those in the
	// file, so they must not replace it even if it can be read later.
	readOnlyErr error
}

// Load reads the settings in a home directory. The settings that it returns are always usable. If something was
// wrong with the file, notice explains that to the player. A damaged file is renamed, and so is never lost.
func Load(home string) (f *File, s settings.Settings, notice string) {
	f = &File{stored: storedFile(home)}
	s, notice = f.load()
	return f, s, safetext.Line(notice)
}

// load does the work of Load, and sets f.readOnlyErr if the file must be left as it is.
func (f *File) load() (s settings.Settings, notice string) {
	read, err := f.stored.Read()
	s = read.usable()
	_, isTooBig := errors.AsType[*fsutil.TooBigError](err)
	switch {
	case err == nil || errors.Is(err, fs.ErrNotExist):
		return s, ""
	case errors.Is(err, storage.ErrNewerFormat):
		f.readOnlyErr = err
		return s, f.stored.Path + " is from a newer Spellcast. It is left alone, so changes made here will not be kept."
	case read.parsed || isTooBig:
		return s, f.repair(s, err)
	default:
		f.readOnlyErr = err
		return s, fmt.Sprintf("%v. The usual settings are in use, and changes made here will not be kept.", err)
	}
}

// repair sets a damaged file aside, saves the salvaged settings in its place, and returns the notice for the player.
// If the file cannot be set aside, it is left as it is.
func (f *File) repair(salvaged settings.Settings, readErr error) (notice string) {
	inUse := "The rest of it is still in use."
	if reflect.DeepEqual(salvaged, settings.Defaults()) {
		inUse = "The usual settings are in use."
	}
	damage := errors.Unwrap(readErr)
	backup, err := f.stored.SetAside("damaged")
	if err != nil {
		f.readOnlyErr = readErr
		return fmt.Sprintf("%s is damaged (%v). %s", f.stored.Path, damage, inUse)
	}
	_ = f.Save(salvaged) // If this save fails, it is tried again, and the player is told when a save of theirs fails.
	return fmt.Sprintf("%s is damaged (%v). It is set aside as %s. %s", fileName, damage, backup, inUse)
}

// Save replaces the file atomically, so that a crash leaves either the old settings or the new. A save that fails is
// tried again until it succeeds, a later save takes its place, or the File is closed.
func (f *File) Save(s settings.Settings) error {
	err := f.readOnlyErr
	if err == nil {
		err = f.backlog.Write(f.stored.Path, func() error { return f.write(s) })
	}
	if err != nil {
		return fmt.Errorf("the settings cannot be saved: %w", err)
	}
	return nil
}

// write replaces the file, but keeps any lessons that it lists as passed, since another window may have added them.
func (f *File) write(s settings.Settings) error {
	current, _ := f.stored.Read() // Write refuses a file that cannot be read.
	for _, lessonID := range current.settings.Lessons {
		s.MarkPassed(lessonID)
	}
	text, err := settings.Marshal(s)
	if err != nil {
		return err
	}
	return f.stored.Write(text)
}

// Close makes a last attempt at a save that has failed.
func (f *File) Close() error { return f.backlog.Close() }
