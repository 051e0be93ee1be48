package screens

// This file lays out the review for a portrait window.

import (
	"math"

	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildSheet builds the review as a sheet. Word of a missed win stays in place above the button that offers it.
func (d *Review) buildSheet(gui *widget.GUI, title string) {
	content := widget.SheetContent{
		Title:   title,
		Place:   widget.SheetFull,
		Body:    func(body *scene.Rect) { d.buildRows(gui, body) },
		Buttons: d.buttons(),
	}
	if d.MissedWin != nil {
		content.Footer = func(r scene.Rect) { d.DrawNote(gui, r) }
		content.FooterHeight = 22
	}
	d.sheet.Build(gui, content)
}

// buildRows builds the graph, the verdict and the mistakes one above another. The graph comes first, because the others
// grow while the analysis runs.
func (d *Review) buildRows(gui *widget.GUI, body *scene.Rect) {
	const graphHeight, statusHeight = 180, 84
	body.CutTop(12)
	d.buildGraph(gui, body.CutTop(graphHeight))
	if len(d.Verdict) > 0 {
		DrawSectionHeading(gui, body, verdictHeading)
		drawPhrases(gui, body, 15, gui.Colours.Text, d.Verdict...)
	}
	if len(d.Mistakes) == 0 {
		d.drawStatus(gui, body.CutTop(statusHeight))
	}
	for i, mistake := range d.Mistakes {
		body.CutTop(controlGap)
		d.buildMistakeCard(gui, body, i, mistake)
	}
	body.CutTop(controlGap)
	DrawNote(gui, body, judgingNote)
}

// buildMistakeCard cuts a card off the top of the body for the mistake at an index: its moves, over their reasons in
// full, over its buttons.
func (d *Review) buildMistakeCard(gui *widget.GUI, body *scene.Rect, index int, mistake replay.Mistake) {
	const padding, movesHeight, fontSize = 10, 56, 14
	wrap := func(reason narrate.Phrase) []widget.RichText {
		return gameui.WrapPhrase(gui, reason, fontSize, body.W-2*padding)
	}
	better, played := reasons(mistake)
	betterLines, playedLines := wrap(better), wrap(played)
	textHeight := math.Ceil(float64(len(betterLines)+len(playedLines)) * fontSize * widget.LineHeight)
	card := body.CutTop(movesHeight + textHeight + widget.TouchTarget + 2*controlGap + 2*padding)
	drawCard(gui, card)

	inside := card.Inset(padding, padding)
	moves := inside.CutTop(movesHeight)
	drawMistakeMoves(gui, &moves, index, mistake)
	inside.CutTop(controlGap)
	buttons := inside.CutBottom(widget.TouchTarget)
	d.buildMistakeButtons(gui, buttons, math.Round(buttons.W*0.4), index, mistake)
	widget.DrawLines(gui, &inside, betterLines, fontSize, gui.Colours.Text, widget.Left)
	widget.DrawLines(gui, &inside, playedLines, fontSize, gui.Colours.Quiet, widget.Left)
}
