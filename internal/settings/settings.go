// Package settings defines the player's preferences, and converts them to and from the text of settings.toml.
// Package settingsfile reads and writes the file itself.
package settings

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

// The limits of the settings' values.
const (
	minScale  = 50
	maxScale  = 300
	maxVolume = 100
	maxRecent = 6
)

// Animation is the speed at which the window animates a turn.
type Animation string

// The speeds of animation.
const (
	Normal Animation = "normal"
	Fast   Animation = "fast"
	Off    Animation = "off"
)

// Speed returns how fast animations play: 1 for normal speed, more for faster, and 0 for not at all.
func (a Animation) Speed() float64 {
	switch a {
	case Fast:
		return 2
	case Off:
		return 0
	default:
		return 1
	}
}

// Settings are the player's preferences. Each comment tag is written above its key in the file.
//
//nolint:lll // A struct tag cannot be split over lines.
type Settings struct {
	Name          string     `toml:"name" comment:"Your wizard's name, of 1 to 24 characters."`
	Theme         string     `toml:"theme" comment:"As \"spellcast theme list\" names it."`
	Volume        int        `toml:"volume" comment:"From 0 to 100."`
	MusicVolume   int        `toml:"music-volume" comment:"From 0, for no music, to 100."`
	Mute          bool       `toml:"mute"`
	Scale         int        `toml:"scale" comment:"The size of everything in the window, from 50 to 300 per cent."`
	Fullscreen    bool       `toml:"fullscreen"`
	Animation     Animation  `toml:"animation" comment:"\"normal\", \"fast\" or \"off\"."`
	ReducedMotion bool       `toml:"reduced-motion" comment:"Whether the stage does without shaking, flashes and idle motion."`
	AskEverything bool       `toml:"ask-everything" comment:"Whether to ask even the questions that your plan has settled."`
	Forecast      bool       `toml:"forecast" comment:"Whether the plan bar says the most that you can lose this turn."`
	Speech        bool       `toml:"speech" comment:"Whether the opponents speak."`
	Level         string     `toml:"level" comment:"Your opponent in a quick duel, as \"spellcast bots\" names it."`
	OtherLevels   []string   `toml:"other-levels" comment:"The bots in the third seat and onwards. A seat that is not listed has the level above."`
	Opponents     int        `toml:"opponents" comment:"The set-up screen's last choices: 1 to 7 opponents, and whether there are two teams."`
	Teams         bool       `toml:"teams"`
	Rules         duel.Rules `toml:"rules" comment:"The rules that were last chosen for a duel or a table, as --rules takes them."`
	Recent        []string   `toml:"recent" comment:"The addresses that were last joined, the latest first."`
	Welcome       bool       `toml:"welcome" comment:"Whether the menu is still to offer the tutorial."`
	Lessons       []string   `toml:"lessons" comment:"Those of the tutorial that you have passed."`
}

// Defaults returns the settings of a new player.
func Defaults() Settings {
	return Settings{
		Name:        "Blue",
		Theme:       "default",
		Volume:      80,
		MusicVolume: 30,
		Scale:       100,
		Animation:   Normal,
		Forecast:    true,
		Speech:      true,
		Level:       "apprentice",
		Opponents:   1,
		Welcome:     true,
	}
}

// AddRecent puts an address at the front of Recent. It removes any earlier copy of the address, and drops the oldest
// address if the list is full. Copies of the settings are not affected.
// Of a link it keeps only what comes before the #, since the rest is secret and soon stale.
func (s *Settings) AddRecent(addr string) {
	if strings.Contains(addr, "://") {
		addr, _, _ = strings.Cut(addr, "#")
	}
	recent := []string{addr}
	for _, old := range s.Recent {
		if len(recent) < maxRecent && !strings.EqualFold(old, addr) {
			recent = append(recent, old)
		}
	}
	s.Recent = recent
}

// HasPassed reports whether the player has passed the lesson with that ID. Letter case and surrounding spaces are
// ignored, since the file may have been edited by hand.
func (s *Settings) HasPassed(lessonID string) bool {
	return slices.ContainsFunc(s.Lessons, func(passed string) bool {
		return strings.EqualFold(strings.TrimSpace(passed), strings.TrimSpace(lessonID))
	})
}

// MarkPassed records that the player has passed the lesson with that ID. Copies of the settings are not affected.
func (s *Settings) MarkPassed(lessonID string) {
	if !s.HasPassed(lessonID) {
		s.Lessons = append(slices.Clip(s.Lessons), lessonID)
	}
}

// normalise puts settings that were read from a file into canonical form, or reports the first invalid value.
func (s *Settings) normalise() error {
	s.Animation = Animation(strings.ToLower(strings.TrimSpace(string(s.Animation))))
	if err := s.checkRanges(); err != nil {
		return err
	}
	name, err := safetext.Name(s.Name)
	if err != nil {
		return err
	}
	s.Name = name

	s.Theme = strings.TrimSpace(s.Theme)
	if s.Theme == "" {
		s.Theme = Defaults().Theme
	}
	if len(s.OtherLevels) == 0 {
		s.OtherLevels = nil
	}
	if len(s.Lessons) == 0 {
		s.Lessons = nil
	}
	// Adding the addresses again, oldest first, removes duplicates and enforces the list's length.
	recent := s.Recent
	s.Recent = nil
	for _, addr := range slices.Backward(recent) {
		s.AddRecent(safetext.Line(addr))
	}
	return nil
}

// checkRanges reports the first setting whose value is outside its range.
func (s *Settings) checkRanges() error {
	switch {
	case s.Scale < minScale || s.Scale > maxScale:
		return fmt.Errorf("scale is %d, not from %d to %d", s.Scale, minScale, maxScale)
	case s.Animation != Normal && s.Animation != Fast && s.Animation != Off:
		return fmt.Errorf("animation is %.20q, not normal, fast or off", s.Animation)
	case s.Volume < 0 || s.Volume > maxVolume:
		return fmt.Errorf("volume is %d, not from 0 to %d", s.Volume, maxVolume)
	case s.MusicVolume < 0 || s.MusicVolume > maxVolume:
		return fmt.Errorf("music-volume is %d, not from 0 to %d", s.MusicVolume, maxVolume)
	case s.Opponents < 1 || s.Opponents >= duel.MaxWizards:
		return fmt.Errorf("opponents is %d, not from 1 to %d", s.Opponents, duel.MaxWizards-1)
	default:
		return nil
	}
}
