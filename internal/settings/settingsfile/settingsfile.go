// Package settingsfile reads and writes settings.toml, and finds the directory that holds the game's files.
package settingsfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"spellcast/internal/settings"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

const (
	fileName = "settings.toml"
	maxSize  = 64 << 10
)

var errNewerFormat = errors.New("they belong to a newer Spellcast")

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

// Peek returns the settings in a home directory, or the defaults if they cannot be read. Unlike [Load], it neither
// reports nor repairs a damaged file.
func Peek(home string) settings.Settings {
	data, _ := fsutil.ReadLimited(filepath.Join(home, fileName), maxSize)
	s, _, _ := settings.Parse(data)
	return s
}

// A File is the settings file of one home directory.
type File struct {
	path string
	// readOnlyErr, if not nil, is the reason why the file must not be overwritten.
	readOnlyErr error
}

// Load reads the settings in a home directory. The settings that it returns are always usable. If something was
// wrong with the file, notice explains that to the player. A damaged file is renamed, and so is never lost.
func Load(home string) (f *File, s settings.Settings, notice string) {
	f = &File{path: filepath.Join(home, fileName)}
	s, notice = f.load()
	return f, s, safetext.Line(notice)
}

// load does the work of Load, and sets f.readOnlyErr if the file must be left as it is.
func (f *File) load() (s settings.Settings, notice string) {
	data, err := fsutil.ReadLimited(f.path, maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return settings.Defaults(), ""
	}
	if _, ok := errors.AsType[*fsutil.TooBigError](err); ok {
		return f.repair(nil, err)
	}
	if err != nil {
		f.readOnlyErr = err
		notice = fmt.Sprintf("%s cannot be read, so the usual settings are in use: %v.", f.path, err)
		return settings.Defaults(), notice
	}

	s, version, err := settings.Parse(data)
	if version > settings.Format {
		f.readOnlyErr = errNewerFormat
		return s, fileName + " is from a newer Spellcast. It is left alone, so changes made here will not be kept."
	}
	if err != nil {
		return f.repair(data, err)
	}
	return s, ""
}

// repair salvages what it can from the contents of a damaged file, sets the file aside, and saves the salvaged
// settings in its place. If the file cannot be set aside, it is left as it is.
func (f *File) repair(data []byte, damage error) (s settings.Settings, notice string) {
	s = settings.Salvage(data)
	backup := unusedBackupPath(f.path)
	if err := os.Rename(f.path, backup); err != nil {
		f.readOnlyErr = err
		return s, fmt.Sprintf("%s is damaged (%v). The rest of it is in use.", fileName, damage)
	}
	_ = f.Save(s) // If this save fails, the player's next save fails too, and that failure is reported.
	return s, fmt.Sprintf("%s is damaged (%v). It is set aside as %s, and the rest of it is still in use.",
		fileName, damage, backup)
}

// unusedBackupPath returns the first of PATH.damaged, PATH.damaged-2 and so on that does not exist.
func unusedBackupPath(path string) string {
	backup := path + ".damaged"
	for n := 2; fsutil.Exists(backup); n++ {
		backup = fmt.Sprintf("%s.damaged-%d", path, n)
	}
	return backup
}

// Save replaces the file atomically, so that a crash leaves either the old settings or the new. It keeps any lessons
// that the file lists as passed, since another window may have added them.
func (f *File) Save(s settings.Settings) error {
	for _, lessonID := range Peek(filepath.Dir(f.path)).Lessons {
		s.MarkPassed(lessonID)
	}
	if err := f.write(s); err != nil {
		return fmt.Errorf("the settings cannot be saved: %w", err)
	}
	return nil
}

// write replaces the file with exactly these settings, unless the file must not be overwritten.
func (f *File) write(s settings.Settings) error {
	if f.readOnlyErr != nil {
		return f.readOnlyErr
	}
	text, err := settings.Marshal(s)
	if err != nil {
		return err
	}
	return fsutil.WriteAtomic(f.path, text, true)
}
