package board

import (
	"image/color"
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// endScreen is the component that takes the board's place once the duel is over. It shows the result, and offers the
// ways on from it.
type endScreen struct {
	model *model
	// campaign is nil outside the campaign.
	campaign *CampaignDuel
	awards   []Award
	// shownAt is when the end screen was first built.
	shownAt time.Time
	// foreground caches all that does not move, by how far the page is scrolled.
	foreground widget.Cache[float64]
	// scroll moves the page of a portrait layout.
	scroll widget.ScrollArea
}

// An endLayout says where the parts of the end screen lie.
type endLayout struct {
	// scale is the size of the text and the panels, which is 1 in a window of 1280×800 points.
	scale float64
	// picture is the part of the window that the scenery fills. The next six lie in it.
	picture                    scene.Rect
	word, outcome, stars, card scene.Rect
	leftSide, rightSide        scene.Rect
	// score lies under the outcome, at a table that keeps one.
	score scene.Rect
	// goals is empty unless the duel had goals.
	damage, goals, notes, buttons scene.Rect

	// isPortrait is true in a portrait layout, which alone has places for the parting line and the awards.
	isPortrait     bool
	speech, awards scene.Rect
}

// size returns a length or a font size that is given for a scale of 1.
func (l *endLayout) size(points float64) float64 { return math.Round(points * l.scale) }

// fontSize is like size, but never gives a font that is too small to read.
func (l *endLayout) fontSize(points float64) float64 { return max(12, l.size(points)) }

// layOutEndScreen lays the end screen out, with or without a panel of goals and a row of stars.
func layOutEndScreen(window scene.Rect, hasGoals, hasStars bool) *endLayout {
	const designWidth, designHeight = 1280, 800
	pictureScale := min(window.W/designWidth, window.H/designHeight)
	l := &endLayout{scale: max(0.72, min(1.4, pictureScale))}
	margin := l.size(16)

	page := window.Centre().Around(min(window.W-2*margin, l.size(1400)), window.H)
	l.buttons = page.CutBottom(l.size(82)).Inset(0, l.size(14))
	panels := page.CutBottom(max(l.size(204), min(l.size(300), math.Round(window.H*0.27))))
	l.notes = panels.CutRight(math.Round(page.W * 0.29))
	panels.CutRight(l.size(10))
	if hasGoals {
		l.goals = panels.CutRight(max(290, math.Round(page.W*0.29)))
		panels.CutRight(l.size(10))
	}
	l.damage = panels
	l.picture = scene.Rect{W: window.W, H: page.H + l.size(8)}

	middle := l.picture.Centre().Around(max(336, l.size(400)), page.H)
	cardHeight := max(104, l.size(126))
	wordHeight := math.Round(min(150*pictureScale, page.H-cardHeight-l.size(90)))
	spare := page.H - wordHeight - l.size(34) - cardHeight
	column := middle
	column.CutTop(math.Round(spare * 0.14))
	l.word = column.CutTop(wordHeight).Centre().Around(min(window.W*0.6, wordHeight*620/180), wordHeight)
	l.outcome = column.CutTop(l.size(34)).Centre().Around(window.W*0.5, l.size(34))
	if hasStars {
		l.stars = column.CutTop(math.Round(spare * 0.72))
		l.stars = l.stars.Centre().Around(l.stars.W, min(l.stars.H, l.size(104)))
	} else {
		column.CutTop(math.Round(spare * 0.46))
	}
	l.card = column.CutTop(cardHeight)
	l.score = l.outcome.Add(0, l.outcome.H+l.size(4))
	l.score.H = min(l.size(28), l.card.Y-l.score.Y-2)

	sides := scene.Rect{X: page.X, W: page.W, H: l.picture.H}
	l.leftSide = sides.CutLeft(middle.X - page.X)
	l.rightSide = sides.CutRight(middle.X - page.X)
	return l
}

// open brings the end screen up at once, without waiting for the last turn to play out.
func (e *endScreen) open() {
	e.model.showEndScreen()
	e.shownAt = time.Time{}
}

// pressEnter presses the primary button of a campaign's end screen. A press that comes at once is ignored, since it is
// probably left over from the duel. Outside the campaign, Enter does nothing.
func (e *endScreen) pressEnter(now time.Time) {
	const guardTime = 1500 * time.Millisecond
	if e.campaign == nil || e.shownAt.IsZero() || now.Sub(e.shownAt) < guardTime {
		return
	}
	if _, primary := e.buttons(); primary.Click != nil {
		primary.Click()
	}
}

func (e *endScreen) dismiss() { e.model.endScreenDismissed = true }

// build builds the end screen, over the scenery that has that number on the stage.
func (e *endScreen) build(gui *widget.GUI, scenery int) {
	if e.shownAt.IsZero() {
		e.shownAt = gui.Now
	}
	if gui.IsPortrait() {
		e.buildPortrait(gui, scenery)
		return
	}
	m, goals := e.model, e.goals()
	layout := layOutEndScreen(gui.Bounds, len(goals) > 0, len(goals) > 0 && e.hasWon())
	drawEndScene(gui, layout, &m.view, m.options.Lineup, scenery)
	e.foreground.Build(gui, 0, func() {
		e.drawForeground(gui, layout)
		awards := drawAwards(gui, layout, e.awards)
		drawPartingLine(gui, layout, m, awards)
		e.buildButtons(gui, layout)
	})
}

// drawForeground draws the lettering, the card and the panels.
func (e *endScreen) drawForeground(gui *widget.GUI, layout *endLayout) {
	m, goals := e.model, e.goals()
	sprite, word, colour := e.word(gui)
	tableau.DrawLettering(gui, layout.word, sprite, word, colour)
	e.drawOutcome(gui, layout)
	ending := m.narrator().Ending(&m.ledger)
	drawEndingCard(gui, layout, m.options.Lineup, ending)
	damagePanel{gui: gui, layout: layout, narrator: m.narrator(), ledger: &m.ledger}.draw()
	if len(goals) > 0 {
		drawStarRow(gui, layout.stars, goals)
		drawGoalsPanel(gui, layout, goals)
	}
	switch {
	case e.campaign != nil && e.campaign.IsTowerWon:
		drawTowerWonPanel(gui, layout)
	case e.campaign != nil && len(e.campaign.Unlocked) > 0:
		drawUnlockedPanel(gui, layout, e.campaign.Unlocked)
	case e.campaign != nil && !e.hasWon():
		drawTipPanel(gui, layout, m, e.campaign.Tip)
	default:
		drawEndNotes(gui, layout, m, ending.Wizard)
	}
}

// goals returns the goals of a campaign's duel, or nil.
func (e *endScreen) goals() []Goal {
	if e.campaign == nil {
		return nil
	}
	return e.campaign.Goals
}

func (e *endScreen) hasWon() bool { return slices.Contains(e.model.view.Winners, e.model.view.You) }

// word returns the heading as a picture, which may be nil, and as text with its colour. To a spectator, any win is a
// victory.
func (e *endScreen) word(gui *widget.GUI) (*art.Sprite, string, color.NRGBA) {
	view, pictures := &e.model.view, gui.Theme.Art()
	switch {
	case len(view.Winners) == 0:
		return pictures.Draw, "A draw", gui.Colours.Text
	case view.You == duel.Nobody || e.hasWon():
		return pictures.Victory, "Victory", gui.Colours.Accent
	default:
		return pictures.Defeat, "Defeat", gui.Colours.Danger
	}
}

// drawOutcome says who beat whom, and beneath that gives the table's score or a club's ratings.
func (e *endScreen) drawOutcome(gui *widget.GUI, layout *endLayout) {
	m := e.model
	drawFullestOnPlate(gui, layout.outcome, m.narrator().Outcomes(), layout.fontSize(19))
	if wordings := m.plateWordings(); len(wordings) > 0 {
		drawFullestOnPlate(gui, layout.score, wordings, layout.fontSize(16))
	}
}

// drawFullestOnPlate draws on a plate the first of some wordings that has room. A tooltip has the first of all, which
// is the fullest.
func drawFullestOnPlate(gui *widget.GUI, room scene.Rect, wordings []narrate.Phrase, size float64) {
	var wording narrate.Phrase
	var width float64
	for _, wording = range wordings {
		width = gameui.PhraseWidth(gui, wording, size) + 1.5*room.H
		if width <= room.W {
			break
		}
	}
	plate := room.Centre().Around(min(width, room.W), room.H)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gameui.DrawPhrase(gui, plate.Inset(room.H/2, 0), wording, size, gui.Colours.Text, widget.Centre)
	if wording.String() != wordings[0].String() {
		gameui.AddPhraseTooltip(gui, plate, wordings[0])
	}
}

// drawEndPanel draws a panel with a heading, and returns the area for its contents.
func drawEndPanel(gui *widget.GUI, layout *endLayout, r scene.Rect, heading string) scene.Rect {
	widget.DrawPanel(gui, r)
	inside := r.Inset(layout.size(22), layout.size(12))
	widget.DrawHeading(gui, inside.CutTop(layout.size(28)), heading, max(14, layout.size(17)))
	inside.CutTop(layout.size(4))
	return inside
}

// wizardsFromViewer lists the wizards in seat order, but with the viewer's own first.
func wizardsFromViewer(view *duel.View) []*duel.Being {
	wizards := view.Wizards()
	ordered := make([]*duel.Being, len(wizards))
	for i := range ordered {
		ordered[i] = &wizards[(max(0, int(view.You)-1)+i)%len(wizards)]
	}
	return ordered
}

// buildButtons builds the row of buttons, which Tab visits from right to left.
func (e *endScreen) buildButtons(gui *widget.GUI, layout *endLayout) {
	buttons, primary := e.buttons()
	width, primaryWidth, gap := layout.size(196), layout.size(300), layout.size(20)
	row := layout.buttons.Centre().Around(float64(len(buttons))*(width+gap)+primaryWidth, layout.buttons.H)
	for i, button := range buttons {
		button.Ornate = true
		button.TabOrder = 1 + len(buttons) - i
		widget.DrawButton(gui, row.CutLeft(width).Inset(0, layout.size(5)), button)
		row.CutLeft(gap)
	}
	primary.Primary = true
	widget.DrawButton(gui, row, primary)
}

// buttons returns the lesser buttons from left to right, and the primary button.
func (e *endScreen) buttons() (lesser []widget.Button, primary widget.Button) {
	m := e.model
	leave := widget.Button{Label: m.leaveLabel("To the hall", "Main menu"), Click: m.actions.Leave}
	seeBoard := widget.Button{Label: "See the board", Click: e.dismiss}
	review, again := reviewButton(m, 2), rematchButton(m, widget.ID{Name: "Rematch"}, 1)
	switch next, hasNext := nextDuelButton(m); {
	case hasNext:
		return []widget.Button{leave, seeBoard, review, next}, again
	case m.isClubSpectator():
		return []widget.Button{leave, seeBoard}, review
	case e.campaign == nil:
		return []widget.Button{leave, seeBoard, review}, again
	case e.hasWon():
		again.Primary = false
		return []widget.Button{leave, seeBoard, review, again}, e.campaign.Onward
	default:
		again.Label = "Try again"
		return []widget.Button{leave, {Label: "The map", Click: e.campaign.OpenMap}, seeBoard, review}, again
	}
}
