package spellbook

import (
	"fmt"
	"image/color"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildRow builds the row of the spell at an index in the list: its picture, name, tag and gestures, and then its pin
// buttons in a duel, or else what it does.
func (b *Book) buildRow(gui *widget.GUI, r scene.Rect, index int, spell duel.Spell) {
	const maxTileSide, minEffectWidth, gapAfterTiles = 27, 220, 10
	id := widget.ID{Name: "spell", N: int(spell)}
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { b.clickRow(gui, index) }})
	widget.DrawWell(gui, r, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	if index == b.selected {
		widget.DrawWash(gui, r, r.W/2, scene.Fade(gui.Colours.Highlight, 0.6))
		gui.OutlineBox(r, widget.ControlShape, 1.5, gui.Colours.Accent)
	}

	r = r.Inset(8, 0)
	gui.Picture(narrate.SpellPicture(spell), r.CutLeft(46).Centre().Add(-4, 0).Square(38), scene.White)
	titleWidth := 244.0
	if gui.IsPortrait() {
		titleWidth = r.W
	}
	title := r.CutLeft(titleWidth).Inset(0, (r.H-50)/2)
	b.buildName(gui, title.CutTop(19), spell)
	if gui.IsPortrait() && b.canPin(spell) {
		b.drawHands(gui, title.CutRight(70), spell)
	}
	sequences, tileSide := b.catalogue.sequences(spell), float64(maxTileSide)
	for sequencesWidth(sequences, tileSide) > title.W-gapAfterTiles {
		tileSide--
	}
	drawSequences(gui, title, sequences, tileSide)
	switch {
	case gui.IsPortrait(): // The rest is on the spell's page.
	case b.catalogue.isBanned(spell):
		gui.Text(r.Inset(6, 0), "Not in this duel", scene.Caps.At(14), gui.Colours.Quiet, widget.Right)
	case b.view != nil:
		b.buildPinButtons(gui, r.CutRight(min(r.W, 170)).Inset(0, (r.H-44)/2), spell)
	case r.W >= minEffectWidth:
		drawCentredParagraph(gui, r, b.catalogue.help(spell).Effect, 13, gui.Colours.Quiet)
	default:
		gui.Text(r.Inset(6, 0), categories[categoryOf(spell)].name, scene.Caps.At(14), gui.Colours.Quiet, widget.Right)
	}
}

// buildName writes a spell's name, and after it any tag.
func (b *Book) buildName(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	nameColour, tagColour := gui.Colours.Text, gui.Colours.Accent
	if b.catalogue.isBanned(spell) {
		nameColour, tagColour = gui.Colours.Quiet, gui.Colours.Danger
	}
	r.CutLeft(gui.Text(r, spells.Name(spell), scene.Bold.At(14), nameColour, widget.Left) + 8)
	if tag, ok := b.catalogue.tagOf(spell); ok {
		font := scene.Bold.At(11)
		pill := r.CutLeft(gui.Width(tag.label, font)+14).Inset(0, 2)
		gui.Fill(pill, pill.H/2, gui.Colours.Field)
		gui.Text(pill, tag.label, font, tagColour, widget.Centre)
		widget.AddTooltip(gui, pill, widget.Plain(tag.tooltip))
	}
}

// drawCentredParagraph draws text half way down r. A long text gets a smaller font.
func drawCentredParagraph(gui *widget.GUI, r scene.Rect, text string, maxSize float64, colour color.NRGBA) {
	paragraphs, size := gameui.WrapToFit(gui, r, maxSize, narrate.Text(text))
	r.CutTop((r.H - float64(len(paragraphs[0]))*size*widget.LineHeight) / 2)
	widget.DrawLines(gui, &r, paragraphs[0], size, colour, widget.Left)
}

// canPin reports whether the reader is a wizard in a duel that allows the spell.
func (b *Book) canPin(spell duel.Spell) bool { return b.view != nil && !b.catalogue.isBanned(spell) }

func (b *Book) buildPinButtons(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	b.buildPinButton(gui, r.Column(0, 2, 6), spell, duel.Left)
	b.buildPinButton(gui, r.Column(1, 2, 6), spell, duel.Right)
}

// drawHands shows how far each hand has come with a spell, in two lines. The line of a hand that the spell is pinned to
// is outlined.
func (b *Book) drawHands(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	height := r.H / 2
	for _, hand := range []duel.Hand{duel.Left, duel.Right} {
		line := r.CutTop(height)
		if b.pins.Of(hand) == spell {
			gui.Outline(line.Inset(-4, 0), 4, 1.4, gui.Colours.Accent)
		}
		initial := strings.ToUpper(hand.String()[:1])
		gui.Text(line.CutLeft(12), initial, scene.Bold.At(11), gui.Colours.Quiet, widget.Left)
		b.drawProgress(gui, line, spell, hand)
	}
}

// buildPinButton builds the button that pins a spell to a hand. It shows how far that hand has come with the spell.
func (b *Book) buildPinButton(gui *widget.GUI, r scene.Rect, spell duel.Spell, hand duel.Hand) {
	id := widget.ID{Name: "pin " + hand.String(), N: int(spell)}
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { b.togglePin(spell, hand) }})
	widget.DrawWell(gui, r, widget.HoverColour(gui, id, gui.Colours.Field))

	label, labelColour := "Pin "+hand.String(), gui.Colours.Quiet
	if b.pins.Of(hand) == spell {
		gui.OutlineBox(r, widget.ControlShape, 2, gui.Colours.Accent)
		label, labelColour = "Pinned", gui.Colours.Accent
	}
	inner := r.Inset(8, 5)
	gui.Text(inner.CutTop(16), label, scene.Regular.At(12), labelColour, widget.Centre)
	b.drawProgress(gui, inner, spell, hand)
}

// drawProgress shows how many of a spell's gestures a hand has made, as a segmented bar and as a fraction.
func (b *Book) drawProgress(gui *widget.GUI, r scene.Rect, spell duel.Spell, hand duel.Hand) {
	progress, _ := rulesets.HandState(b.view, b.view.You).WithoutSurrender().Progress(hand, spell)
	made, total := progress.Made, len(progress.Steps)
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
