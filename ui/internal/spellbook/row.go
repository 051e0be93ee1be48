package spellbook

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildRow builds the row of one spell: its picture, name, gestures and description, and in a duel its pin buttons.
func (b *Book) buildRow(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	gui.Picture(narrate.SpellPicture(spell), r.CutLeft(48).Centre().Add(-4, 0).Square(40), scene.White)
	drawNameAndGestures(gui, r.CutLeft(254).Inset(0, (r.H-56)/2), spell)
	if b.view != nil {
		buttons := r.CutRight(170).Inset(0, (r.H-44)/2)
		r.CutRight(10)
		b.buildPinButton(gui, buttons.Column(0, 2, 6), spell, duel.Left)
		b.buildPinButton(gui, buttons.Column(1, 2, 6), spell, duel.Right)
	}
	drawDescription(gui, r, spell)
}

// drawNameAndGestures draws a spell's name, and beneath it each sequence of gestures that casts the spell.
func drawNameAndGestures(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	const tileSide = 28
	gui.Text(r.CutTop(22), spells.Name(spell), scene.Bold.At(15), gui.Colours.Text, widget.Left)
	for i, steps := range hands.Sequences(spell) {
		if i > 0 {
			gui.Text(r.CutLeft(26), "or", scene.Regular.At(12), gui.Colours.Quiet, widget.Centre)
		}
		tiles := r.CutLeft(gameui.StepsWidth(len(steps), tileSide))
		gameui.DrawSteps(gui, tiles, tileSide, steps, 0, gui.Colours.Panel)
	}
}

// drawDescription draws what a spell does and what stops it, centred vertically. A long text gets a smaller font.
func drawDescription(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	const maxLinesAtFullSize = 3
	fontSize := 13.0
	effect, stoppedBy := gameui.WrapSpellHelp(gui, spell, fontSize, r.W)
	if len(effect)+len(stoppedBy) > maxLinesAtFullSize {
		fontSize = 11
		effect, stoppedBy = gameui.WrapSpellHelp(gui, spell, fontSize, r.W)
	}
	height := float64(len(effect)+len(stoppedBy)) * fontSize * widget.LineHeight
	r.CutTop((r.H - height) / 2)
	widget.DrawLines(gui, &r, effect, fontSize, gui.Colours.Text, widget.Left)
	widget.DrawLines(gui, &r, stoppedBy, fontSize, gui.Colours.Quiet, widget.Left)
}

// buildPinButton builds the button that pins a spell to a hand. It shows how far that hand has come with the spell.
func (b *Book) buildPinButton(gui *widget.GUI, r scene.Rect, spell duel.Spell, hand duel.Hand) {
	id := widget.ID{Name: "pin " + hand.String(), N: int(spell)}
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { b.togglePin(spell, hand) }})
	gui.Fill(r, 8, widget.HoverColour(gui, id, gui.Colours.Field))

	label, labelColour := "Pin "+hand.String(), gui.Colours.Quiet
	if b.pins.Of(hand) == spell {
		gui.Outline(r, 8, 2, gui.Colours.Accent)
		label, labelColour = "Pinned", gui.Colours.Accent
	}
	inner := r.Inset(8, 5)
	gui.Text(inner.CutTop(16), label, scene.Regular.At(12), labelColour, widget.Centre)
	progress, _ := hands.StateOf(b.view, b.view.You).Progress(hand, spell)
	drawProgress(gui, inner, progress.Made, len(progress.Steps))
}

// drawProgress shows how many of a spell's gestures have been made, as a segmented bar and as a fraction.
func drawProgress(gui *widget.GUI, r scene.Rect, made, total int) {
	textColour := gui.Colours.Good
	if made == 0 {
		textColour = gui.Colours.Quiet
	}
	gui.Text(r.CutRight(24), fmt.Sprintf("%d/%d", made, total), scene.Bold.At(11), textColour, widget.Right)
	bar := r.Inset(0, 6)
	for i := range total {
		colour := gui.Colours.Outline
		if i < made {
			colour = gui.Colours.Good
		}
		gui.Fill(bar.Column(i, total, 1), 1, colour)
	}
}
