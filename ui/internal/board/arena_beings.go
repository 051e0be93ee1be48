package board

import (
	"fmt"
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildBeing draws a wizard or a monster as the animation has it at the moment, and lets the player point at it.
func (f *arenaFrame) buildBeing(being *duel.Being) {
	gui, timeline := f.gui, &f.model.timeline
	place := f.places[being.ID]
	f.addBeingZone(being, place)

	// A wizard who falls turns grey. A monster shrinks and fades as it dies, and does the reverse when it is summoned.
	life, _ := timeline.Life(being)
	effects := timeline.Effects(being)
	if shield := f.model.tally.Shield(being.ID); shield != duel.NoSpell && f.model.mode() == modeAnswering {
		effects = append(effects, duel.Effect{Spell: shield})
	}
	tint, scale := f.effectTint(effects), 1.0
	if being.Kind == duel.Wizard {
		tint = scene.Mix(fallenTint, tint, life)
	} else {
		tint = scene.Fade(tint, life)
		scale = 0.5 + life/2
	}

	feet := scene.Point{X: place.Centre().X, Y: place.Bottom()}
	shadow := scene.Fade(gui.Colours.Shadow, 0.7*float64(tint.A)/0xff)
	gui.Shape(scene.Disc, feet.Around(place.W*0.94*scale, place.H*0.13), shadow)
	if gui.IsHovered(beingID(being.ID)) {
		gui.Shape(scene.Glow, place.Centre().Square(place.W*1.9), scene.Fade(gui.Colours.Accent, 0.6))
	}
	width, height := place.W*scale, place.H*scale
	body := scene.Rect{X: feet.X - width/2, Y: feet.Y - height, W: width, H: height}
	body = body.Add(timeline.Offset(being.ID, f.places))
	gui.Add(scene.Mark{
		Kind:   scene.Picture,
		Text:   narrate.BeingPicture(being.ID, being.Kind),
		Rect:   body,
		Size:   f.formation.places[being.ID].H, // The picture is rendered at one size, however the body is scaled.
		Colour: tint,
	})
	drawEffects(gui, effects, body)
}

// addBeingZone gives a being its tooltip, and lets a click on it aim a spell or a monster, if any can reach it.
func (f *arenaFrame) addBeingZone(being *duel.Being, place scene.Rect) {
	m, gui := f.model, f.gui
	zone := widget.Zone{
		ID:      beingID(being.ID),
		Rect:    place.Inset(place.W*0.08, 0),
		Tooltip: func() { gameui.DrawPhraseTooltip(gui, place, describeBeing(m, being)...) },
	}
	if field := f.fields.aimedByClickOn(being.ID); field != nil {
		zone.Click = func() {
			field.Aim.Set(being.ID)
			m.fields.selectField(field.Key)
			gui.ClearFocus() // Enter then ends the turn.
		}
	}
	if being.Kind != duel.Wizard && being.State == duel.Alive {
		zone.TabOrder = tabLanes
	}
	gui.AddZone(zone)
}

// effectTint returns the tint of a being with those effects: faint if it is invisible, and sickly if it is dying.
func (f *arenaFrame) effectTint(effects []duel.Effect) color.NRGBA {
	affected, turn := duel.Being{Effects: effects}, f.model.view.Now().Turn
	switch {
	case affected.Under(duel.Invisibility, turn):
		return scene.Fade(scene.White, 0.35)
	case affected.Under(duel.Poison, turn), affected.Under(duel.Disease, turn):
		return scene.Mix(scene.White, f.gui.Colours.Blight, 0.6)
	default:
		return scene.White
	}
}

// drawEffects shows a being's effects on its body: a bubble for any shield, a blindfold for Blindness,
// and for every effect its spell's picture, as far as there is room.
func drawEffects(gui *widget.GUI, effects []duel.Effect, body scene.Rect) {
	centre, percent := body.Centre(), body.W/100
	side := max(10, math.Round(body.W/20)*4) // Each size is a new picture to render, so there are few sizes.
	for i, effect := range effects {
		switch effect.Spell {
		case duel.Protection, duel.Shield, duel.CounterSpell, duel.DispelMagic:
			bubble := centre.Add(0, -2*percent).Square(body.W * 1.12)
			gui.Shape(scene.Disc, bubble, scene.Fade(gui.Colours.Ward, 0.12))
			gui.Shape(scene.Ring, bubble, scene.Fade(gui.Colours.Ward, 0.55))
		case duel.Blindness:
			gui.Fill(centre.Add(0, 3*percent).Around(36*percent, 9*percent), 2, gui.Colours.Badge)
		default:
		}
		// The pictures hang down both sides of the head, alternately left and right.
		row, direction := float64(i/2), float64(i%2*2-1)
		if (row+1)*side <= body.H*0.8 && body.W >= 30 {
			at := scene.Point{X: centre.X + direction*(body.W-side)/2, Y: body.Y + body.H*0.12 + (row+0.5)*side}
			gui.Picture(narrate.SpellPicture(effect.Spell), at.Square(side), scene.White)
		}
	}
}

// describeBeing returns the paragraphs of a being's tooltip: its name and health, and then its chips.
func describeBeing(m *model, being *duel.Being) []narrate.Phrase {
	maxHP := being.Kind.MaxHP() // A monster's attack does as much damage as its full health.
	health := fmt.Sprintf(": %d of %d hit points.", m.tally.HP(being), maxHP)
	switch {
	case being.State != duel.Alive:
		health = fmt.Sprintf(": %v.", being.State)
	case being.Kind.IsElemental():
		health += fmt.Sprintf(" Hits everyone for %d.", maxHP)
	case being.Kind != duel.Wizard:
		health += fmt.Sprintf(" Hits for %d.", maxHP)
	}
	summary := narrate.Format("{}"+health, m.narrator().Name(being.ID)).Capitalised()
	return append([]narrate.Phrase{summary}, chipDescriptions(chipsOf(m, being))...)
}
