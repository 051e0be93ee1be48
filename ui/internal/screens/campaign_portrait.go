package screens

// This file lays out the campaign for a portrait window, in which a stop's card covers the map.

import (
	"math"

	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/campaign"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// selectStop selects a stop, and in a portrait window opens its card.
func (c *Campaign) selectStop(gui *widget.GUI, stop *campaign.Stop) {
	c.Selected = stop
	c.isCardOpen = gui.IsPortrait()
	c.sheet.ScrollTo(0)
}

func (c *Campaign) closeCard() { c.isCardOpen = false }

// buildPortrait builds the tower between a heading and a bar for the selected stop. An open card covers all that, but
// the map's art stays in the scene so that it need not be rasterised again.
func (c *Campaign) buildPortrait(gui *widget.GUI) {
	const headingHeight, barHeight, margin = 60, 104, 4
	area := gui.Bounds.Inset(0, margin)
	heading := area.CutTop(headingHeight).Inset(margin, 0)
	bar := area.CutBottom(barHeight).Inset(margin, 0)
	layout := layOutTower(area)
	drawMapPicture(gui, layout.picture)
	c.foreground.Build(gui, struct{}{}, func() {
		c.buildStops(gui, layout)
		c.buildHeadingBar(gui, heading)
		c.buildStopBar(gui, bar)
	})
	if c.isCardOpen {
		c.buildCardSheet(gui)
	}
}

// layOutTower places the map so that its tower fills an area.
func layOutTower(area scene.Rect) campaignLayout {
	// The markers and the path of narrowRoute lie within towerWidth around towerCentre.
	const towerCentre, towerWidth = 620, 460
	scale := min(area.H/mapHeight, area.W/towerWidth)
	picture := area.Centre().Around(math.Round(mapWidth*scale), math.Round(mapHeight*scale))
	picture.X = math.Round(area.Centre().X - towerCentre*scale)
	picture.Y = math.Round(picture.Y)
	return campaignLayout{picture: picture, mapScale: scale, textScale: min(1, scale), route: &narrowRoute}
}

// buildHeadingBar builds the Menu button, and beside it the page's name and the player's totals.
func (c *Campaign) buildHeadingBar(gui *widget.GUI, r scene.Rect) {
	widget.DrawPanel(gui, r)
	inside := r.Inset(12, 6)
	menu := widget.Button{Label: "Menu", Ornate: true, Click: c.Back, TabOrder: pagerTabOrder}
	widget.DrawButton(gui, inside.CutLeft(88).Inset(0, 2), menu)
	inside.CutLeft(12)
	c.drawTotals(gui, inside, 26, 20)
}

// buildStopBar builds the selected stop's name, over its primary button and a button that opens its card.
func (c *Campaign) buildStopBar(gui *widget.GUI, r scene.Rect) {
	widget.DrawPanel(gui, r)
	inside := r.Inset(12, 10)
	buttons := inside.CutBottom(48)
	inside.CutBottom(4)
	name := inside.Inset(4, 0)
	gui.Text(name.CutRight(66), stopPosition(c.Selected), scene.Regular.At(14), gui.Colours.Quiet, widget.Right)
	widget.DrawHeading(gui, name, stopTitle(c.Selected), 22)

	widget.DrawButton(gui, buttons.CutRight(math.Round(buttons.W*0.58)), c.primaryButton())
	buttons.CutRight(controlGap)
	openCard := func() { c.selectStop(gui, c.Selected) }
	widget.DrawButton(gui, buttons, widget.Button{Label: "Details", Ornate: true, Click: openCard})
}

// buildCardSheet builds the selected stop's card as a sheet.
func (c *Campaign) buildCardSheet(gui *widget.GUI) {
	buttons := []widget.Button{c.primaryButton()}
	if begin := c.beginButton(); begin.IsEnabled() {
		buttons = append(buttons, begin)
	}
	c.sheet.Build(gui, widget.SheetContent{
		Title:   stopTitle(c.Selected),
		Place:   widget.SheetFull,
		Body:    func(body *scene.Rect) { c.buildCardRows(gui, body) },
		Buttons: append(buttons, widget.Button{Label: "Map", Click: c.closeCard}),
	})
}

// buildCardRows cuts the parts of the card off the top of a sheet's body. The picture takes whatever height the other
// parts leave in sight, within limits.
func (c *Campaign) buildCardRows(gui *widget.GUI, body *scene.Rect) {
	const minPictureHeight, descriptionHeight = 150, 44
	stop := c.Selected
	card := &stopCard{
		page:         c,
		gui:          gui,
		layout:       campaignLayout{textScale: 1},
		stop:         stop,
		isOpen:       c.Progress.IsOpen(stop),
		spellColumns: 1,
	}
	spellsHeight := card.headingHeight() + float64(len(stop.NewSpells))*(card.rowHeight()+3)
	goalsHeight := card.headingHeight() + campaign.GoalsPerStop*25 + controlGap
	challengeHeight := card.portraitChallengeHeight(body.W)
	spare := body.H - descriptionHeight - spellsHeight - goalsHeight - challengeHeight
	card.picture = body.CutTop(max(minPictureHeight, min(spare, body.W)))
	card.description = body.CutTop(descriptionHeight)
	card.spells = body.CutTop(spellsHeight)
	card.goals = body.CutTop(goalsHeight)
	card.challenge = body.CutTop(challengeHeight)

	card.drawPicture()
	gui.Outline(card.picture, 0, 1.4, gui.Shades.Brass)
	card.drawGreeting()
	drawCaption(gui, card.description, stop.Opponent.Description, 14, minTextSize, gui.Colours.Text)
	card.buildSpells()
	card.drawGoals()
	card.buildChallenge()
}

// The measures of the challenge's control in a portrait window.
const (
	challengeBadgeWidth  = 40
	challengeTitleHeight = 24
)

// portraitChallengeHeight returns the height that the challenge's control needs at a width, with its description
// wrapped.
func (card *stopCard) portraitChallengeHeight(width float64) float64 {
	const fontSize, padding = 13, 12
	description := narrate.Text(card.stop.Challenge.Description)
	paragraph := gameui.WrapParagraph(card.gui, fontSize, width-padding-challengeBadgeWidth, description)
	return math.Ceil(challengeTitleHeight + paragraph.Height() + padding)
}
