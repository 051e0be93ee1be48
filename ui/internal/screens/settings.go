package screens

import (
	"fmt"
	"slices"

	"spellcast/internal/settings"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Settings changes the player's preferences, which take effect at once.
type Settings struct {
	Prefs       *settings.Settings
	Themes      []ThemeCard
	ChooseTheme func(theme string)
	// Muted and Mute stand in for the preference, which a flag can override. Hear plays a sample.
	Muted      func() bool
	SetMuted   func(bool)
	PlaySample func()
	NoDevice   *bool
	Done       func()

	// first is the card on the left, and turned says that the player has picked which that is.
	first  int
	turned bool
}

var (
	scales     = []int{75, 100, 125, 150, 200}
	volumes    = []int{20, 40, 60, 80, 100}
	animations = []settings.Animation{settings.Normal, settings.Fast, settings.Off}
)

// Build implements [widget.Screen].
func (d *Settings) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Settings", 880, 464)
	line := footer(s, &r, widget.Button{Label: "Done", Primary: true, Click: d.Done})
	s.Text(line, "To install a theme, drop its folder or .zip on the window.", scene.Regular.At(13), s.Colours.Quiet, widget.Left)
	d.buildCards(s, r.CutTop(128))
	r.CutTop(6)

	// The controls are laid out by column, which is the order that Tab takes.
	column := r.Column(0, 2, 28)
	control := func(label, remark string) scene.Rect {
		row := column.CutTop(64)
		words := row.CutTop(28).Add(0, 2)
		words.CutLeft(s.Text(words, label, scene.Regular.At(15), s.Colours.Text, widget.Left) + 12)
		s.Text(words, remark, scene.Regular.At(12), s.Colours.Quiet, widget.Right)
		return row.CutTop(32)
	}
	percentages(s, control("Size of everything", "As far as the window has room."), "scale", scales, &d.Prefs.Scale, func() {})
	toggle(s, control("Display", "F11 switches too."), "fullscreen", "In a window", "Full screen", &d.Prefs.Fullscreen)
	widget.DrawChoices(s, control("Animation", "Space skips a turn's."), "animation", []string{"Normal", "Fast", "Off"},
		slices.Index(animations, d.Prefs.Animation), func(i int) { d.Prefs.Animation = animations[i] })

	column = r.Column(1, 2, 28)
	remark, chosen := "", 0
	if *d.NoDevice {
		remark = "There is no audio device."
	}
	if d.Muted() {
		chosen = 1
	}
	widget.DrawChoices(s, control("Sound", remark), "mute", []string{"Play", "Mute"}, chosen, func(i int) {
		d.SetMuted(i == 1)
		d.PlaySample()
	})
	percentages(s, control("Volume", ""), "volume", volumes, &d.Prefs.Volume, d.PlaySample)
	toggle(s, control("Questions", "Your plan can answer most."), "ask", "Only when needed", "Ask everything", &d.Prefs.AskEverything)
}

func percentages(s *widget.GUI, r scene.Rect, name string, values []int, value *int, changed func()) {
	var labels []string
	for _, v := range values {
		labels = append(labels, fmt.Sprint(v, "%"))
	}
	widget.DrawChoices(s, r, name, labels, slices.Index(values, *value), func(i int) {
		*value = values[i]
		changed()
	})
}

// Key implements [widget.Screen].
func (d *Settings) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, d.Done, d.Done) }
