package board

// This file draws the card in the middle of the end screen, which names the killing blow or whatever else ended the
// duel.

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func drawEndingCard(gui *widget.GUI, layout *endLayout, lineup gameui.Lineup, ending narrate.Ending) {
	card := layout.card
	widget.FillPanel(gui, card)
	wash := gui.Shades.DangerWash
	if ending.Blow.Spell == duel.NoSpell && ending.Blow.Amount == 0 {
		wash = scene.Fade(gui.Colours.Highlight, 0.5)
	}
	widget.DrawWash(gui, card, card.W*0.7, wash)
	widget.DrawPanelFrame(gui, card)

	inside := card.Inset(layout.size(14), layout.size(10))
	size, pictureWidth, gap := layout.fontSize(14), layout.size(100), layout.size(8)
	// A short sentence lines up with the text above it, and a long one runs under the picture too.
	var picture, sentence scene.Rect
	switch {
	case layout.isPortrait:
		sentence = inside.CutBottom(2.6*size).Inset(6, 0)
		picture = inside.CutLeft(inside.H + gap)
	case gameui.PhraseWidth(gui, ending.Sentence, size) <= inside.W-pictureWidth-gap:
		picture = inside.CutLeft(pictureWidth + gap)
		sentence = inside.CutBottom(size * widget.LineHeight)
	default:
		sentence = inside.CutBottom(size * widget.LineHeight)
		picture = inside.CutLeft(pictureWidth + gap)
	}
	picture.CutRight(gap)
	drawEndingPicture(gui, picture.Centre().Square(min(picture.W, picture.H)-4), lineup, ending)
	if layout.isPortrait {
		gameui.DrawFittedParagraph(gui, sentence, ending.Sentence, size+1, gui.Colours.Text)
	} else {
		drawFittedPhrase(gui, sentence, ending.Sentence, size)
	}

	heading := scene.Caps.At(max(13, layout.size(16)))
	gui.Text(inside.CutTop(inside.H*0.25), ending.Heading, heading, gui.Colours.Accent, widget.Left)
	drawEndingName(gui, inside.CutTop(inside.H*0.53), ending, layout.size(25))
	drawEndingGestures(gui, inside, ending, layout)
}

// drawFittedPhrase draws one line. If it does not fit even in a smaller font, it is cut short and has a tooltip.
func drawFittedPhrase(gui *widget.GUI, r scene.Rect, sentence narrate.Phrase, size float64) {
	const minSize = 11
	for size > minSize && gameui.PhraseWidth(gui, sentence, size) > r.W {
		size--
	}
	gameui.DrawPhrase(gui, r, sentence, size, gui.Colours.Text, widget.Left)
}

// drawEndingName draws the name of what ended the duel, and after it any damage that it did.
func drawEndingName(gui *widget.GUI, r scene.Rect, ending narrate.Ending, size float64) {
	const minSize, gap = 12, 8
	burstWidth := 0.0
	if ending.Blow.Amount > 0 {
		burstWidth = r.H + gap
	}
	text := r
	text.W -= burstWidth
	font := widget.ShrinkToFit(gui, ending.Name, scene.Bold.At(size), text.W, minSize)
	name := r.CutLeft(gui.Text(text, ending.Name, font, gui.Colours.Text, widget.Left))
	if ending.Blow.Spell != duel.NoSpell {
		gameui.AddSpellTooltip(gui, name, ending.Blow.Spell)
	}
	if ending.Blow.Amount > 0 {
		r.CutLeft(gap)
		gameui.DrawDamageBurst(gui, r.CutLeft(r.H), ending.Blow.Amount)
	}
}

// drawEndingGestures draws the gestures of the killing spell, if it was a spell, and then when it was cast.
func drawEndingGestures(gui *widget.GUI, r scene.Rect, ending narrate.Ending, layout *endLayout) {
	const minTileSide, gap = 12, 5
	font := scene.Regular.At(layout.fontSize(13))
	if steps := ending.Steps; steps != nil {
		room := r.W - gui.Width(ending.When, font) - gap
		side := max(16, layout.size(21))
		for side > minTileSide && gameui.StepsWidth(len(steps), side) > room {
			side--
		}
		gameui.DrawSteps(gui, r.CutLeft(gameui.StepsWidth(len(steps), side)+gap), side, steps, 0, gui.Colours.Panel)
	}
	gui.Text(r, ending.When, widget.ShrinkToFit(gui, ending.When, font, r.W, 10), gui.Colours.Quiet, widget.Left)
}

// drawEndingPicture draws the killing spell or monster in a square. Failing that, it draws the wizard who fell, or a
// clock if nobody did.
func drawEndingPicture(gui *widget.GUI, r scene.Rect, lineup gameui.Lineup, ending narrate.Ending) {
	pictures, blow := gui.Theme.Art(), ending.Blow
	switch {
	case blow.Spell != duel.NoSpell:
		gui.Shape(scene.Glow, r.Inset(-r.W*0.15, -r.H*0.1), scene.Fade(gui.Colours.Fire, 0.45))
		if sprite := pictures.Effects.Lone(string(narrate.FamilyOf(blow.Spell))); sprite != nil {
			gui.FitSprite(sprite, r.Inset(-r.W*0.1, 0), scene.White, scene.Shading{})
		} else {
			gui.Picture(narrate.SpellPicture(blow.Spell), r, scene.White)
		}
	case blow.Amount > 0:
		monster := pictures.Monsters[blow.Kind.String()]
		scale := r.H / monster.Standing.Anchor.Y // The canvas is much wider than the monster, to hold its attack.
		feet := scene.At(r.Centre().Add(0, r.H/2)).Scale(scale, scale)
		for _, sprite := range []*art.Sprite{monster.Standing, monster.StandingCloth} {
			gui.Sprite(sprite, feet, scene.Paint{Resolution: scale, Tint: scene.White})
		}
	case ending.Wizard != duel.Nobody:
		lineup.DrawPortrait(gui, r.Inset(4, 4), ending.Wizard)
	default:
		gui.FitSprite(pictures.Effects.Lone("time-stop"), r, scene.White, scene.Shading{})
	}
}
