package board

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file lays the end screen out for a portrait window. The picture and the panels scroll above the buttons.

// These are the scale of the text and the panels, and the space round the panels.
const (
	portraitEndScale = 0.86
	portraitEndGap   = 8
)

// buildPortrait builds the end screen of a portrait window.
func (e *endScreen) buildPortrait(gui *widget.GUI, scenery int) {
	page := gui.Bounds
	e.buildPortraitButtons(gui, &page)
	e.scroll.Build(gui, page, func(content scene.Rect) float64 {
		layout := e.layOutPortrait(content)
		drawEndScene(gui, layout, &e.model.view, e.model.options.Lineup, scenery)
		e.foreground.Build(gui, content.Y, func() {
			e.drawForeground(gui, layout)
			e.drawPortraitPartingLine(gui, layout)
			for i, award := range e.awards {
				plate := layout.awards.Add(0, float64(i)*(widget.TouchTarget+4))
				plate.H = widget.TouchTarget
				drawAward(gui, layout, plate, award)
			}
		})
		return layout.damage.Bottom() + portraitEndGap - content.Y
	})
}

// layOutPortrait stacks the parts of the end screen from the top of the content, whose height is that of the viewport.
func (e *endScreen) layOutPortrait(content scene.Rect) *endLayout {
	const wordHeight, speechHeight, cardHeight = 76, 46, 124
	l := &endLayout{scale: portraitEndScale, isPortrait: true}
	goals, wizards := e.goals(), len(e.model.view.Wizards())
	column := content.Inset(portraitEndGap, 0)
	column.CutTop(portraitEndGap)
	l.word = column.CutTop(wordHeight).Centre().Around(wordHeight*620/180, wordHeight)
	l.outcome = column.CutTop(l.size(34))
	if len(e.model.plateWordings()) > 0 {
		column.CutTop(4)
		l.score = column.CutTop(l.size(28))
	}
	if len(goals) > 0 && e.hasWon() {
		l.stars = column.CutTop(58).Inset(0, 3)
	}
	l.speech = column.CutTop(speechHeight)
	figures := column.CutTop(math.Round(min(content.H*0.31, content.W*0.55)))
	l.leftSide, l.rightSide = figures.Column(0, 2, 0), figures.Column(1, 2, 0)
	l.picture = scene.Rect{X: content.X, Y: content.Y, W: content.W, H: column.Y - content.Y + portraitEndGap}
	cut := func(height float64) scene.Rect {
		part := column.CutTop(height)
		column.CutTop(portraitEndGap)
		return part
	}
	l.card = cut(cardHeight)
	panelHeight := func(rows int, rowHeight float64) float64 { return l.size(60) + float64(rows)*l.size(rowHeight) }
	if len(goals) > 0 {
		l.goals = cut(panelHeight(len(goals), 50))
	}
	if len(e.awards) > 0 {
		l.awards = cut(float64(len(e.awards))*(widget.TouchTarget+4) - 4)
	}
	var peopleRoom float64 // The People button is taller than the heading beside it.
	if e.model.options.canChat() {
		peopleRoom = l.size(20)
	}
	if e.campaign != nil && !e.campaign.IsTowerWon && len(e.campaign.Unlocked) > 0 {
		l.notes = cut(panelHeight(len(e.campaign.Unlocked), 52))
	} else {
		l.notes = cut(panelHeight(wizards+1, 50) + peopleRoom)
	}
	if wizards == 2 {
		l.damage = cut(panelHeight(2*(1+e.mostSources()), 32))
	} else {
		l.damage = cut(panelHeight(wizards+1, 36))
	}
	return l
}

// mostSources returns how many rows the longest list of a wizard's sources of damage takes, which is from 1 to 6.
func (e *endScreen) mostSources() int {
	most := 1
	for _, wizard := range e.model.view.Wizards() {
		dealer := e.model.ledger.DealtBy(wizard.ID)
		most = max(most, len(dealer.Dealt)+len(dealer.SelfInflicted))
	}
	return min(most, 6)
}

// drawPortraitPartingLine draws what an opponent who is alone on his side says of the result, above his head.
func (e *endScreen) drawPortraitPartingLine(gui *widget.GUI, layout *endLayout) {
	left, right := finalistsBySide(gui, &e.model.view, e.model.options.Lineup)
	places := []scene.Rect{layout.leftSide, layout.rightSide}
	for i, side := range [][]finalist{left, right} {
		if len(side) != 1 {
			continue
		}
		line := e.model.partingLine(side[0].wizard.ID)
		if line == "" {
			continue
		}
		place := places[i]
		unit := finalistUnit(place, side)
		head, room := standingHead(place, unit), layout.speech.Inset(4, 4)
		if side[0].hasFallen() && place == layout.rightSide { // The bubble comes down to him, beside the winner.
			head = fallenHead(place, unit)
			room = place.Inset(4, 0)
			room.H = head.Y - 150*unit - room.Y
		}
		gameui.DrawSpeechBubble(gui, room, line, 13, head)
		return
	}
}

// buildPortraitButtons cuts two rows of buttons from the bottom of the page, and above them any news of a rematch. The
// primary button is in the upper row, away from where End turn was. A spectator has only the lower row.
func (e *endScreen) buildPortraitButtons(gui *widget.GUI, page *scene.Rect) {
	const gap, maxInRow = 6, 3
	lesser, primary := e.buttons()
	if e.model.isClubSpectator() {
		lesser = append(lesser, primary)
	}
	page.CutBottom(portraitEndGap)
	lower := page.CutBottom(widget.TouchTarget).Inset(portraitEndGap, 0)
	var upper scene.Rect
	if e.model.view.You != duel.Nobody {
		page.CutBottom(gap)
		upper = page.CutBottom(portraitButtonHeight).Inset(portraitEndGap, 0)
	}
	page.CutBottom(portraitEndGap)
	e.drawPortraitRematchNote(gui, page)
	gui.Fill(scene.Rect{Y: page.Bottom(), W: page.W, H: 1}, 0, gui.Colours.Edge)
	for i, button := range lesser {
		place := lower.Column(i, maxInRow, gap)
		if i == maxInRow {
			place = upper.CutLeft(place.W)
			upper.CutLeft(gap)
		}
		button.TabOrder = 1 + len(lesser) - i
		widget.DrawButton(gui, place, button)
	}
	if !upper.Empty() {
		primary.Primary = true
		widget.DrawButton(gui, upper, primary)
	}
}

// drawPortraitRematchNote gives any news of a rematch. It cuts its lines from the bottom of the page.
func (e *endScreen) drawPortraitRematchNote(gui *widget.GUI, page *scene.Rect) {
	const fontSize = 15
	text := rematchText(e.model)
	if text == "" {
		return
	}
	lines := widget.Wrap(gui, widget.Plain(text), fontSize, page.W-2*portraitEndGap)
	note := page.CutBottom(math.Ceil(linesHeight(lines, fontSize))).Inset(portraitEndGap, 0)
	widget.DrawLines(gui, &note, lines, fontSize, rematchColour(gui, e.model), widget.Centre)
	page.CutBottom(portraitEndGap)
}
