// Package settings keeps the player's preferences in settings.toml.
package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"spellcast/duel"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

const (
	Format    = 1
	maxRecent = 6
)

// The range of Settings.Scale.
const (
	minScale = 50
	maxScale = 300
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
	Theme         string    `toml:"theme" comment:"As \"spellcast theme list\" names it."`
	Volume        int       `toml:"volume" comment:"From 0 to 100."`
	Mute          bool      `toml:"mute"`
	Scale         int       `toml:"scale"          comment:"The size of everything in the window, from 50 to 300 per cent."`
	Fullscreen    bool      `toml:"fullscreen"`
	Animation     Animation `toml:"animation"      comment:"\"normal\", \"fast\" or \"off\"."`
	AskEverything bool      `toml:"ask-everything" comment:"Whether to ask even the questions that your plan has settled."`
	Level         string    `toml:"level" comment:"Whom the menu has you duel: \"apprentice\", \"adept\" or \"archmage\"."`
	Opponents     int       `toml:"opponents"      comment:"The set-up screen's last choices: 1 to 7 opponents, and whether there are two teams."`
	Teams         bool      `toml:"teams"`
	Recent        []string  `toml:"recent" comment:"The addresses that were last joined, the latest first."`
	Welcome       bool      `toml:"welcome" comment:"Whether the menu is still to offer the tutorial."`
	Lessons       []string  `toml:"lessons" comment:"Those of the tutorial that you have passed."`
}

type document struct {
	Format int `toml:"format"`
	Settings
}

// Defaults returns the settings of a new player.
func Defaults() Settings {
	return Settings{Name: "Blue", Theme: "default", Volume: 80, Scale: 100, Animation: Normal, Level: "apprentice", Opponents: 3, Welcome: true}
}

// AddRecent puts an address first among the recent ones.
func (s *Settings) AddRecent(addr string) {
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return strings.EqualFold(old, addr) })
	s.Recent = append([]string{addr}, others[:min(len(others), maxRecent-1)]...)
}

// HasPassed reports whether the lesson with that id has been.
func (s *Settings) HasPassed(lesson string) bool {
	return slices.ContainsFunc(s.Lessons, func(id string) bool { return strings.EqualFold(strings.TrimSpace(id), strings.TrimSpace(lesson)) })
}

// MarkPassed notes that it has.
func (s *Settings) MarkPassed(lesson string) {
	if !s.HasPassed(lesson) {
		s.Lessons = append(slices.Clip(s.Lessons), lesson)
	}
}

// Parse returns the defaults with any error, and the file's format version if that much can be read.
func Parse(data []byte) (s Settings, version int, err error) {
	doc := document{Settings: Defaults()}
	if err = fsutil.DecodeTOML(data, &doc, false); err == nil {
		err = doc.tidy()
	}
	if err != nil {
		return Defaults(), doc.Format, err
	}
	return doc.Settings, doc.Format, nil
}

// Salvage returns the settings of those lines of a damaged file that are sound by themselves.
func Salvage(data []byte) Settings {
	s := Defaults()
	for line := range strings.Lines(fsutil.DecodeText(data)) {
		tried := s
		tried.Recent, tried.Lessons = slices.Clone(s.Recent), slices.Clone(s.Lessons)
		if fsutil.DecodeTOML([]byte(line), &tried, false) == nil && tried.tidy() == nil {
			s = tried
		}
	}
	return s
}

func (s *Settings) tidy() (err error) {
	s.Animation = Animation(strings.ToLower(strings.TrimSpace(string(s.Animation))))
	switch {
	case s.Scale < minScale || s.Scale > maxScale:
		return fmt.Errorf("scale is %d, not from %d to %d", s.Scale, minScale, maxScale)
	case s.Animation != Normal && s.Animation != Fast && s.Animation != Off:
		return fmt.Errorf("animation is %.20q, not normal, fast or off", s.Animation)
	case s.Volume < 0 || s.Volume > 100:
		return fmt.Errorf("volume is %d, not from 0 to 100", s.Volume)
	case s.Opponents < 1 || s.Opponents >= duel.MaxWizards:
		return fmt.Errorf("opponents is %d, not from 1 to %d", s.Opponents, duel.MaxWizards-1)
	}
	s.Theme = cmp.Or(strings.TrimSpace(s.Theme), Defaults().Theme)
	if len(s.Lessons) == 0 {
		s.Lessons = nil
	}
	recent := s.Recent
	s.Recent = nil
	for _, addr := range slices.Backward(recent) {
		s.AddRecent(safetext.Line(addr))
	}
	s.Name, err = safetext.Name(s.Name)
	return err
}

// Marshal returns the settings as the text of a TOML file.
func Marshal(s Settings) ([]byte, error) { return toml.Marshal(document{Format: Format, Settings: s}) }
