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

// Home returns the folder that holds the game's files.
func Home() (string, error) {
	if home := os.Getenv("SPELLCAST_HOME"); home != "" {
		return home, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep the game's files; set SPELLCAST_HOME: %w", err)
	}
	return filepath.Join(config, "spellcast"), nil
}

// Peek returns the settings in a folder, or the usual ones, and leaves it to Load to deal with any trouble.
func Peek(home string) settings.Settings {
	data, _ := fsutil.ReadLimited(filepath.Join(home, fileName), maxSize)
	s, _, _ := settings.Parse(data)
	return s
}

// A File is the place where settings are kept.
type File struct {
	path string
	// locked says why the file must not be written over, if it must not.
	locked error
}

// Load reads the settings in a folder. They are always usable; if all is not
// well, notice says so in a sentence. A damaged file is renamed, not lost.
func Load(home string) (f *File, s settings.Settings, notice string) {
	f = &File{path: filepath.Join(home, fileName)}
	data, err := fsutil.ReadLimited(f.path, maxSize)
	s, version := settings.Defaults(), 0
	switch {
	case err == nil:
		s, version, err = settings.Parse(data)
	case errors.Is(err, fs.ErrNotExist):
		return f, s, ""
	case !errors.Is(err, fsutil.ErrTooBig):
		f.locked = err
		return f, s, safetext.Line(fmt.Sprintf("%s cannot be read, so the usual settings are in use: %v.", f.path, err))
	}

	switch {
	case version > settings.Format:
		f.locked = errors.New("they belong to a newer Spellcast")
		return f, s, fileName + " is from a newer Spellcast. It is left alone, so changes made here will not be kept."
	case err != nil:
		s = settings.Salvage(data)
		aside, moveErr := f.setAside()
		if f.locked = moveErr; moveErr != nil {
			return f, s, safetext.Line(fmt.Sprintf("%s is damaged (%v). The rest of it is in use.", fileName, err))
		}
		_ = f.Save(s) // if that fails, so does the next, which is reported
		return f, s, safetext.Line(fmt.Sprintf("%s is damaged (%v). It is set aside as %s, and the rest of it is still in use.", fileName, err, aside))
	default:
		return f, s, ""
	}
}

// setAside renames the file to a name that nothing else has.
func (f *File) setAside() (string, error) {
	aside := f.path + ".damaged"
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(f.path, aside)
		}
		aside = fmt.Sprintf("%s.damaged-%d", f.path, n)
	}
}

// Save replaces the file in one step, so that a crash leaves either the old settings or the new.
// It keeps any lessons that have been passed in another window meanwhile.
func (f *File) Save(s settings.Settings) error {
	for _, lesson := range Peek(filepath.Dir(f.path)).Lessons {
		s.MarkPassed(lesson)
	}
	err := f.locked
	if err == nil {
		var text []byte
		if text, err = settings.Marshal(s); err == nil {
			err = fsutil.WriteAtomic(f.path, text, true)
		}
	}
	if err != nil {
		return fmt.Errorf("the settings cannot be saved: %w", err)
	}
	return nil
}
