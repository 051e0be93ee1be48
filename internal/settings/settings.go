// Package settings keeps the player's preferences in settings.toml.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"spellcast/duel"
	"spellcast/internal/plain"
)

const (
	format   = 1
	fileName = "settings.toml"
	maxSize  = 64 << 10
)

// The range of Settings.Scale.
const (
	MinScale = 50
	MaxScale = 300
)

// Animation is how a turn plays out.
type Animation string

// The ways for a turn to play out.
const (
	Normal Animation = "normal"
	Fast   Animation = "fast"
	Off    Animation = "off"
)

// Settings are the player's preferences.
type Settings struct {
	Name          string    `toml:"name"           comment:"Your wizard's name, of 1 to 24 characters."`
	Scale         int       `toml:"scale"          comment:"The size of everything in the window, from 50 to 300 per cent."`
	Fullscreen    bool      `toml:"fullscreen"`
	Animation     Animation `toml:"animation"      comment:"\"normal\", \"fast\" or \"off\"."`
	AskEverything bool      `toml:"ask-everything" comment:"Whether to ask even the questions that your plan has settled."`
	Opponents     int       `toml:"opponents"      comment:"The set-up screen's last choices: 1 to 7 opponents, and whether there are two teams."`
	Teams         bool      `toml:"teams"`
}

type document struct {
	Format int `toml:"format"`
	Settings
}

// Defaults returns the settings of a new player.
func Defaults() Settings {
	return Settings{Name: "Blue", Scale: 100, Animation: Normal, Opponents: 3}
}

// Home returns the folder that holds the game's files.
func Home() (string, error) {
	if home := os.Getenv("SPELLCAST_HOME"); home != "" {
		return home, nil
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "spellcast"), err
}

// A File is the place where settings are kept.
type File struct {
	path string
	// locked says why the file must not be written over, if it must not.
	locked error
}

// Load reads the settings in a folder. They are always usable; if all is not
// well, notice says so in a sentence. A damaged file is renamed, not lost.
func Load(home string) (f *File, s Settings, notice string) {
	f = &File{path: filepath.Join(home, fileName)}
	data, err := readFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, Defaults(), ""
	} else if err != nil {
		f.locked = err
		return f, Defaults(), plain.Line(fmt.Sprintf("The settings cannot be read, so the usual ones are in use: %v.", err))
	}

	s, version, err := parse(data)
	switch {
	case version > format:
		f.locked = errors.New("they belong to a newer Spellcast")
		return f, s, fileName + " is from a newer Spellcast. It is left alone, so changes made here will not be kept."
	case err != nil:
		aside, moveErr := f.setAside()
		if f.locked = moveErr; moveErr != nil {
			return f, s, plain.Line(fmt.Sprintf("%s is damaged (%v), so the usual settings are in use.", fileName, err))
		}
		return f, s, plain.Line(fmt.Sprintf("%s is damaged (%v). It is set aside as %s, and the usual settings are in use.", fileName, err, aside))
	default:
		return f, s, ""
	}
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, maxSize+1))
}

// parse returns the defaults with any error, and the file's format version if that much can be read.
func parse(data []byte) (s Settings, version int, err error) {
	if len(data) > maxSize {
		return Defaults(), 0, fmt.Errorf("it is over %d KiB", maxSize>>10)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return Defaults(), 0, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(plain.Decode(data))
	doc := document{Settings: Defaults()}
	err = toml.Unmarshal([]byte(text), &doc)
	if where, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := where.Position()
		err = fmt.Errorf("line %d, %q, cannot be read", line, plain.Clip(strings.Split(text+"\n", "\n")[max(line, 1)-1], 40))
	}
	if err == nil {
		err = doc.tidy()
	}
	if err != nil {
		return Defaults(), doc.Format, err
	}
	return doc.Settings, doc.Format, nil
}

func (s *Settings) tidy() (err error) {
	s.Animation = Animation(strings.ToLower(strings.TrimSpace(string(s.Animation))))
	switch {
	case s.Scale < MinScale || s.Scale > MaxScale:
		return fmt.Errorf("scale is %d, not from %d to %d", s.Scale, MinScale, MaxScale)
	case s.Animation != Normal && s.Animation != Fast && s.Animation != Off:
		return fmt.Errorf("animation is %.20q, not normal, fast or off", s.Animation)
	case s.Opponents < 1 || s.Opponents >= duel.MaxWizards:
		return fmt.Errorf("opponents is %d, not from 1 to %d", s.Opponents, duel.MaxWizards-1)
	}
	s.Name, err = plain.Name(s.Name)
	return err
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
func (f *File) Save(s Settings) error {
	err := f.locked
	if err == nil {
		var text bytes.Buffer
		if err = toml.NewEncoder(&text).Encode(document{format, s}); err == nil {
			err = replace(f.path, text.Bytes())
		}
	}
	if err != nil {
		return fmt.Errorf("the settings cannot be saved: %w", err)
	}
	return nil
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link, as into a folder of dotfiles, stays a link
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+fileName+"-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
