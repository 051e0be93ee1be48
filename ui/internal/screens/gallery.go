package screens

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file has the row of themes in the settings.

// A ThemeCard is one theme, or why it cannot be used.
type ThemeCard struct {
	ID    string
	Theme *themes.Theme
	Err   error
}

const (
	cardsShown = 4
	// leastName is the smallest size for a theme's name.
	leastName = 11
)

func (d *Settings) buildCards(s *widget.GUI, r scene.Rect) {
	worn := slices.IndexFunc(d.Themes, func(c ThemeCard) bool { return c.Theme != nil && c.Theme.Same(s.Theme) })
	if !d.turned {
		d.first = worn - cardsShown + 1
	}
	d.first = max(0, min(d.first, len(d.Themes)-cardsShown))
	turn := func(by int) { d.first, d.turned = d.first+by, true }
	s.AddZone(widget.Zone{Rect: r, Wheel: func(notches float64) { turn(-widget.Notches(notches)) }})
	if len(d.Themes) > cardsShown {
		count := fmt.Sprintf("Themes %d to %d of %d", d.first+1, d.first+cardsShown, len(d.Themes))
		s.Text(scene.Rect{X: r.X, Y: r.Y - 28, W: r.W, H: 22}, count, scene.Regular.At(13), s.Colours.Quiet, widget.Right)
		widget.DrawButton(s, r.CutLeft(32), widget.Button{Label: "←", Click: func() { turn(-cardsShown) }})
		widget.DrawButton(s, r.CutRight(32), widget.Button{Label: "→", Click: func() { turn(cardsShown) }})
		r = r.Inset(8, 0)
	}
	for i := d.first; i < min(len(d.Themes), d.first+cardsShown); i++ {
		card, place := d.Themes[i], r.Column(i-d.first, max(3, min(len(d.Themes), cardsShown)), 10)
		if i == worn {
			card.Theme = s.Theme // which is newer, if it is being edited
			s.Outline(place, 13, 2, s.Colours.Accent)
		}
		zone := widget.Zone{ID: card.control(), Rect: place, TabOrder: 1, Click: func() {
			d.turned = true
			d.ChooseTheme(card.ID)
		}}
		zone.Key = func(e input.Event) bool {
			if e.Kind == input.Enter {
				zone.Click()
				return true
			}
			return d.moveFrom(s, i, e.Kind)
		}
		if card.Err != nil {
			zone.Tooltip = func() { gameui.DrawPhraseTooltip(s, place, narrate.ErrorSentence(card.Err)) }
		} else if !s.UsingMouse() && s.Width(card.Theme.Name, scene.Bold.At(leastName)) > place.W-28 { // the keyboard cannot hover over a name that is cut short
			zone.Tooltip = func() { gameui.DrawPhraseTooltip(s, place, narrate.Text(card.Theme.Name)) }
		}
		s.AddZone(zone)
		card.build(s, place.Inset(4, 4), zone.ID)
	}
}

// moveFrom takes the focus along the whole row, and brings its card into sight. It reports whether the key is one for that.
func (d *Settings) moveFrom(s *widget.GUI, card int, key input.Kind) bool {
	all := len(d.Themes)
	by, moving := map[input.Kind]int{input.Left: -1, input.Right: 1, input.PageUp: -cardsShown, input.PageDown: cardsShown, input.Home: -all, input.End: all}[key]
	if moving {
		to := max(0, min(card+by, all-1))
		d.first, d.turned = max(to-cardsShown+1, min(d.first, to)), true
		s.Focus(d.Themes[to].control())
	}
	return moving
}

func (c ThemeCard) control() widget.ID { return widget.ID{Name: "theme " + c.ID} }

// build draws a little of the game as the card's own theme would.
func (c ThemeCard) build(s *widget.GUI, r scene.Rect, id widget.ID) {
	name, remark := c.ID, "It cannot be used."
	if c.Theme != nil {
		defer s.SetTheme(s.Theme)
		if s.SetTheme(c.Theme); c.Theme.Author == "" {
			remark = ""
		} else {
			remark = "by " + c.Theme.Author
		}
		name = c.Theme.Name
	}
	s.Fill(r, 10, s.Colours.Background)
	if s.Outline(r, 10, 1, s.Colours.Outline); s.Hovered(id) {
		s.Outline(r, 10, 2, s.Colours.Text)
	}
	r = r.Inset(10, 6)
	words := r.CutBottom(36)
	s.Text(words.CutTop(20), name, widget.ShrinkToFit(s, name, scene.Bold.At(15), r.W, leastName), s.Colours.Accent, widget.Left)
	s.Text(words, remark, scene.Regular.At(11), s.Colours.Quiet, widget.Left)
	if c.Theme == nil {
		return
	}
	side := float64(int(min(44, (r.W-60)/3-3)))
	s.Picture(narrate.BeingPicture(1, duel.Wizard), r.CutLeft(56).Centre().Square(60), scene.White)
	for _, g := range []duel.Gesture{duel.Wave, duel.Palm, duel.Snap} {
		gameui.DrawTile(s, r.CutRight(side+3).Centre().Square(side), g, duel.Right)
	}
}
