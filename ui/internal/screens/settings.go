package screens

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/telling"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
)

// Settings changes the player's preferences, which take effect at once.
type Settings struct {
	Prefs  *settings.Settings
	Themes []Card
	Choose func(theme string)
	// Muted and Mute stand in for the preference, which a flag can override. Hear plays a sample.
	Muted    func() bool
	Mute     func(bool)
	Hear     func()
	NoDevice *bool
	Done     func()

	// first is the card on the left, and turned says that the player has picked which that is.
	first  int
	turned bool
}

// A Card is one theme, or why it cannot be used.
type Card struct {
	ID      string
	Theme   *themes.Theme
	Trouble error
}

const cardsShown = 4

var (
	scales     = []int{75, 100, 125, 150, 200}
	volumes    = []int{20, 40, 60, 80, 100}
	animations = []settings.Animation{settings.Normal, settings.Fast, settings.Off}
)

// Build implements [kit.Screen].
func (d *Settings) Build(s *kit.Stage) {
	r := s.Dialog("Settings", 880, 464)
	line := footer(s, &r, kit.Button{Label: "Done", Primary: true, Click: d.Done})
	s.Text(line, "To install a theme, drop its folder or .zip on the window.", scene.Regular.At(13), s.Colours.Quiet, kit.Left)
	d.buildCards(s, r.CutTop(128))
	r.CutTop(6)

	// The controls are laid out by column, which is the order that Tab takes.
	column := r.Column(0, 2, 28)
	control := func(label, remark string) scene.Rect {
		row := column.CutTop(64)
		words := row.CutTop(28).Add(0, 2)
		words.CutLeft(s.Text(words, label, scene.Regular.At(15), s.Colours.Text, kit.Left) + 12)
		s.Text(words, remark, scene.Regular.At(12), s.Colours.Quiet, kit.Right)
		return row.CutTop(32)
	}
	percentages(s, control("Size of everything", "As far as the window has room."), "scale", scales, &d.Prefs.Scale, func() {})
	toggle(s, control("Display", "F11 switches too."), "fullscreen", "In a window", "Full screen", &d.Prefs.Fullscreen)
	s.Choices(control("Animation", "Space skips a turn's."), "animation", []string{"Normal", "Fast", "Off"},
		slices.Index(animations, d.Prefs.Animation), func(i int) { d.Prefs.Animation = animations[i] })

	column = r.Column(1, 2, 28)
	remark, chosen := "", 0
	if *d.NoDevice {
		remark = "There is no audio device."
	}
	if d.Muted() {
		chosen = 1
	}
	s.Choices(control("Sound", remark), "mute", []string{"Play", "Mute"}, chosen, func(i int) {
		d.Mute(i == 1)
		d.Hear()
	})
	percentages(s, control("Volume", ""), "volume", volumes, &d.Prefs.Volume, d.Hear)
	toggle(s, control("Questions", "Your plan can answer most."), "ask", "Only when needed", "Ask everything", &d.Prefs.AskEverything)
}

func percentages(s *kit.Stage, r scene.Rect, name string, values []int, value *int, changed func()) {
	var labels []string
	for _, v := range values {
		labels = append(labels, fmt.Sprint(v, "%"))
	}
	s.Choices(r, name, labels, slices.Index(values, *value), func(i int) {
		*value = values[i]
		changed()
	})
}

func (d *Settings) buildCards(s *kit.Stage, r scene.Rect) {
	worn := slices.IndexFunc(d.Themes, func(c Card) bool { return c.ID == s.Theme.ID })
	if !d.turned {
		d.first = worn - cardsShown + 1
	}
	d.first = max(0, min(d.first, len(d.Themes)-cardsShown))
	turn := func(by int) { d.first, d.turned = d.first+by, true }
	s.Zone(kit.Zone{Rect: r, Wheel: func(notches float64) { turn(-kit.Notches(notches)) }})
	if len(d.Themes) > cardsShown {
		s.Button(r.CutLeft(32), kit.Button{Label: "←", Click: func() { turn(-cardsShown) }})
		s.Button(r.CutRight(32), kit.Button{Label: "→", Click: func() { turn(cardsShown) }})
		r = r.Inset(8, 0)
	}
	for i := d.first; i < min(len(d.Themes), d.first+cardsShown); i++ {
		card, place := d.Themes[i], r.Column(i-d.first, max(3, min(len(d.Themes), cardsShown)), 10)
		if i == worn {
			card.Theme = s.Theme // which is newer, if it is being edited
			s.Outline(place, 13, 2, s.Colours.Accent)
		}
		zone := kit.Zone{ID: kit.ID{Name: "theme " + card.ID}, Rect: place, Tab: 1, Click: func() {
			d.turned = true
			d.Choose(card.ID)
		}}
		if card.Trouble != nil {
			zone.Tip = func() { s.Tip(place, telling.Sentence(card.Trouble)) }
		}
		s.Zone(zone)
		card.build(s, place.Inset(4, 4), zone.ID)
	}
}

// build draws a little of the game as the card's own theme would.
func (c Card) build(s *kit.Stage, r scene.Rect, id kit.ID) {
	name, remark := c.ID, "It cannot be used."
	if c.Theme != nil {
		defer s.Wear(s.Theme)
		if s.Wear(c.Theme); c.Theme.Author == "" {
			remark = ""
		} else {
			remark = "by " + c.Theme.Author
		}
		name = c.Theme.Name
	}
	s.Fill(r, 10, s.Colours.Background)
	if s.Outline(r, 10, 1, s.Colours.Outline); s.Hot(id) {
		s.Outline(r, 10, 2, s.Colours.Text)
	}
	r = r.Inset(10, 6)
	words := r.CutBottom(36)
	s.Text(words.CutTop(20), name, s.Shrink(name, scene.Bold.At(15), r.W, 11), s.Colours.Accent, kit.Left)
	s.Text(words, remark, scene.Regular.At(11), s.Colours.Quiet, kit.Left)
	if c.Theme == nil {
		return
	}
	side := float64(int(min(44, (r.W-60)/3-3)))
	s.Picture(telling.Portrait(1, duel.Wizard), r.CutLeft(56).Centre().Square(60), scene.White)
	for _, g := range []duel.Gesture{duel.Wave, duel.Palm, duel.Snap} {
		s.Tile(r.CutRight(side+3).Centre().Square(side), g, duel.Right)
	}
}

// Key implements [kit.Screen].
func (d *Settings) Key(_ *kit.Stage, e input.Event) bool { return enterOrEscape(e, d.Done, d.Done) }
