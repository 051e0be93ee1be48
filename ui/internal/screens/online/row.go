package online

import (
	"image/color"
	"math"
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// The measures of a row.
const (
	rowPadding     = 8
	rowButtonWidth = 88
	// minRowTextWidth is the least width that a row's buttons leave beside them. Otherwise they go beneath.
	minRowTextWidth = 170
)

// A row is one challenge or duel in a list.
type row struct {
	// id names the row among those of its list, and so tells its buttons from theirs.
	id int
	// figures names one portrait or two.
	figures []string
	title   narrate.Phrase
	detail  string
	// status is a last line in a colour of its own. It may be empty.
	status       string
	statusColour color.NRGBA
	// isMarked lights a row that waits for the player.
	isMarked bool
	// buttons has the main one first, which lies furthest to the right.
	buttons []widget.Button
}

// nameAndRating returns a name in bold, and the rating after it unless that is nil.
func nameAndRating(name string, rating *clubwire.Rating) narrate.Phrase {
	phrase := narrate.Phrase{{Text: name, Style: narrate.SpellName}} // This style is bold, in the colour of text.
	if rating != nil {
		phrase = append(phrase, narrate.Span{Text: " (" + ratingText(rating) + ")"})
	}
	return phrase
}

// build cuts the row off the top of a list. It is as high as its text needs.
func (r row) build(gui *widget.GUI, list *scene.Rect) {
	side, titleSize, detailSize := 52.0, 16.0, 14.0
	if list.W < 480 {
		side, titleSize, detailSize = 40, 15, 12
	}
	portraitsWidth := side + math.Round(side*0.7)*float64(len(r.figures)-1) + rowPadding
	buttonsWidth := float64(len(r.buttons)) * (rowButtonWidth + gap)
	textWidth := list.W - 2*rowPadding - portraitsWidth
	areButtonsBeside := textWidth-buttonsWidth >= minRowTextWidth || len(r.buttons) == 0
	if areButtonsBeside {
		textWidth -= buttonsWidth
	}
	title := gameui.WrapParagraph(gui, titleSize, textWidth, r.title)
	detail := gameui.WrapParagraph(gui, detailSize, textWidth, narrate.Text(r.detail))
	var status gameui.Paragraph
	if r.status != "" {
		status = gameui.WrapParagraph(gui, detailSize, textWidth, narrate.Text(r.status))
	}
	textHeight := math.Ceil(title.Height()) + math.Ceil(detail.Height()) + math.Ceil(status.Height())
	height := max(textHeight, side, controlHeight(gui)) + 2*rowPadding
	if !areButtonsBeside {
		height += controlHeight(gui) + gap
	}
	card := list.CutTop(height)
	list.CutTop(gap)
	if !screens.IsInSight(gui, card) {
		return
	}

	screens.DrawMarkedCard(gui, card, widget.ID{Name: "row", N: r.id}, r.isMarked, gui.Colours.Accent)
	inside := card.Inset(rowPadding, rowPadding)
	if areButtonsBeside {
		r.buildButtons(gui, inside.CutRight(buttonsWidth))
	} else {
		r.buildButtons(gui, inside.CutBottom(controlHeight(gui)))
		inside.CutBottom(gap)
	}
	r.drawPortraits(gui, inside.CutLeft(portraitsWidth), side)
	text := inside.Centre().Around(inside.W, textHeight)
	title.Draw(gui, text.CutTop(math.Ceil(title.Height())), gui.Colours.Quiet, widget.Left)
	detail.Draw(gui, text.CutTop(math.Ceil(detail.Height())), gui.Colours.Quiet, widget.Left)
	status.Draw(gui, text.CutTop(math.Ceil(status.Height())), r.statusColour, widget.Left)
}

// drawPortraits draws the portraits from the left, each a little under the one before.
func (r row) drawPortraits(gui *widget.GUI, area scene.Rect, side float64) {
	first := area.CutLeft(side).Centre().Square(side)
	for i, figure := range slices.Backward(r.figures) {
		gameui.DrawFigurePortrait(gui, first.Add(math.Round(side*0.7)*float64(i), 0), figure)
	}
}

func (r row) buildButtons(gui *widget.GUI, area scene.Rect) {
	area = area.Centre().Around(area.W, controlHeight(gui))
	for _, button := range r.buttons {
		button.ID = widget.ID{Name: button.Label, N: r.id}
		widget.DrawButton(gui, area.CutRight(rowButtonWidth), button)
		area.CutRight(gap)
	}
}
