package screens

import (
	"fmt"
	"slices"

	"spellcast/internal/settings"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/kit"
)

// Settings changes the player's preferences, which take effect at once.
type Settings struct {
	Prefs *settings.Settings
	Done  func()
}

var (
	scales     = []int{75, 100, 125, 150, 200}
	animations = []settings.Animation{settings.Normal, settings.Fast, settings.Off}
)

// Build implements [kit.Screen].
func (d *Settings) Build(s *kit.Stage) {
	r := s.Dialog("Settings", 680, 380)
	footer(s, &r, kit.Button{Label: "Done", Primary: true, Click: d.Done})

	var labels []string
	for _, scale := range scales {
		labels = append(labels, fmt.Sprint(scale, "%"))
	}
	s.Choices(setting(s, &r, "Size of everything", "As far as the window has room."), "scale", labels,
		slices.Index(scales, d.Prefs.Scale), func(i int) { d.Prefs.Scale = scales[i] })
	toggle(s, setting(s, &r, "Display", "F11 switches too."), "fullscreen", "In a window", "Full screen", &d.Prefs.Fullscreen)
	s.Choices(setting(s, &r, "Animation", "Space skips a turn's."), "animation", []string{"Normal", "Fast", "Off"},
		slices.Index(animations, d.Prefs.Animation), func(i int) { d.Prefs.Animation = animations[i] })
	toggle(s, setting(s, &r, "Questions", "Your plan can answer most."), "ask", "Only when needed", "Ask everything", &d.Prefs.AskEverything)
}

// Key implements [kit.Screen].
func (d *Settings) Key(_ *kit.Stage, e input.Event) bool { return enterOrEscape(e, d.Done, d.Done) }
