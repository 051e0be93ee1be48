package screens

// This file draws the card beside the campaign's map, which presents one stop.

import (
	"fmt"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/media/art"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/speech"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// A stopCard is the card of the selected stop, for one build.
type stopCard struct {
	page   *Campaign
	gui    *widget.GUI
	layout campaignLayout
	stop   *campaign.Stop
	isOpen bool
	// spellColumns is the number of columns in which the new spells are listed.
	spellColumns int
	// These are the parts of the card, from the top.
	picture, name, description, spells, goals, challenge, buttons scene.Rect
}

// newCard lays out the selected stop's card. The picture gets whatever height the text leaves.
func (c *Campaign) newCard(gui *widget.GUI, layout campaignLayout) *stopCard {
	card := &stopCard{page: c, gui: gui, layout: layout, stop: c.Selected, isOpen: c.Progress.IsOpen(c.Selected)}
	maxSpellRows := 3
	if layout.textScale > 0.9 {
		maxSpellRows = 4
	}
	count := len(card.stop.NewSpells)
	card.spellColumns = (count + maxSpellRows - 1) / maxSpellRows
	spellRows := (count + card.spellColumns - 1) / card.spellColumns

	area := layout.card.Inset(20, 0)
	area.CutBottom(layout.size(16))
	card.buttons = area.CutBottom(layout.size(50))
	area.CutBottom(layout.size(10))
	card.challenge = area.CutBottom(card.rowHeight())
	area.CutBottom(layout.size(6))
	card.goals = area.CutBottom(card.headingHeight() + campaign.GoalsPerStop*layout.size(25))
	card.spells = area.CutBottom(card.headingHeight() + float64(spellRows)*(card.rowHeight()+3))
	card.description = area.CutBottom(layout.size(23))
	card.name = area.CutBottom(layout.size(38))
	card.picture = layout.card.Inset(2, 2)
	card.picture.H = card.name.Y + layout.size(8) - card.picture.Y
	return card
}

func (card *stopCard) headingHeight() float64 { return card.layout.size(29) }

// rowHeight returns the height of a row with two lines of text.
func (card *stopCard) rowHeight() float64 {
	if card.gui.IsPortrait() {
		return 48
	}
	return max(33, card.layout.size(41))
}

// figurePlacement returns where the opponent stands. A low picture shows only the top of the figure.
func (card *stopCard) figurePlacement() puppet.Placement {
	const minUnit = 0.25
	picture := card.picture
	unit := max(minUnit, min(picture.H*0.84, picture.W*0.72)/art.WizardHeight)
	feetY := max(picture.Bottom()-picture.H*0.08, picture.Y+(art.WizardHeight-20)*unit)
	return puppet.Placement{Feet: scene.Point{X: picture.X + picture.W*0.66, Y: feetY}, Scale: unit, Facing: -1}
}

// drawPicture draws the opponent on his stage, or his shadow if the stop is not open.
func (card *stopCard) drawPicture() {
	gui, opponent := card.gui, card.stop.Opponent
	gui.Backdrop(gui.Theme.Art().Stage(opponent.Stage), card.picture)
	gui.Clipped(card.picture, func() {
		var shading scene.Shading
		hands := card.signatureGestures()
		if !card.isOpen {
			shading.Wash = gui.Colours.Shadow
		}
		figure := gameui.NamedFigure(gui, opponent.Figure)
		wizard := tableau.NewWizard(gui, figure, 2, art.PoseShow, &hands, card.figurePlacement())
		wizard.DrawShadow(gui, 480)
		wizard.DrawFigure(gui, shading)
	})
}

// signatureGestures returns the gestures that the opponent shows. His left hand begins the stop's first new spell.
func (card *stopCard) signatureGestures() duel.Gestures {
	gestures := duel.Gestures{Left: duel.Snap, Right: duel.Wave}
	steps := card.stop.Rules().Matcher().Sequences(card.stop.NewSpells[0].Spell)[0]
	if first := steps[0].Gesture; first != duel.Clap {
		gestures.Left = first
	}
	return gestures
}

// buildText builds all of the card that lies over the picture or under it.
func (card *stopCard) buildText() {
	gui, foot := card.gui, card.picture
	opaque := scene.Mix(gui.Colours.Panel, gui.Shades.PanelFoot, card.picture.H/card.layout.card.H)
	fade := foot.CutBottom(card.layout.size(30))
	gui.GradientBox(fade, scene.Rounded(0), scene.Downwards, scene.Fade(opaque, 0), opaque)
	gui.OutlineBox(card.layout.card, widget.PanelShape, 2, gui.Shades.Brass)
	gui.Frame("frame-stage", card.layout.card)
	card.drawGreeting()
	card.drawName()
	card.buildButtons()
	card.buildSpells()
	card.drawGoals()
	card.buildChallenge()
}

func (card *stopCard) drawGreeting() {
	page := card.page
	if !card.isOpen || !page.Prefs.Speech {
		return
	}
	if page.greeted != card.stop {
		page.greeted = card.stop
		page.greeting = speech.Greeting(card.stop.ID())
	}
	placement := card.figurePlacement()
	mouth := placement.Feet.Add(-110*placement.Scale, -500*placement.Scale)
	room := card.picture.Inset(12, 10)
	room.W *= 0.44
	room.H = min(room.H-12, 84)
	gameui.DrawSpeechBubble(card.gui, room, page.greeting, card.layout.fontSize(14), mouth)
}

func stopTitle(stop *campaign.Stop) string { return "The " + stop.Opponent.Name }

// stopPosition says how far along the campaign a stop lies.
func stopPosition(stop *campaign.Stop) string {
	return fmt.Sprintf("%d of %d", stop.Index+1, len(campaign.Stops()))
}

func (card *stopCard) drawName() {
	gui, layout, opponent := card.gui, card.layout, card.stop.Opponent
	name := card.name
	small := scene.Regular.At(layout.fontSize(14))
	gui.Text(name.CutRight(58).Add(0, 3), stopPosition(card.stop), small, gui.Colours.Quiet, widget.Right)
	title := stopTitle(card.stop)
	font := widget.ShrinkToFit(gui, title, scene.Caps.At(layout.size(31)), name.W, minTextSize)
	font.IsHeavy = true
	gui.Text(name, title, font, gui.Colours.Accent, widget.Left)
	small = widget.ShrinkToFit(gui, opponent.Description, small, card.description.W, minTextSize)
	gui.Text(card.description, opponent.Description, small, gui.Colours.Text, widget.Left)
}

// drawHeading cuts a heading off the top of an area, with an optional note at its right.
func (card *stopCard) drawHeading(area *scene.Rect, heading, note string) {
	gui, r := card.gui, area.CutTop(card.headingHeight())
	if note != "" {
		font := scene.Regular.At(12)
		gui.Text(r.CutRight(gui.Width(note, font)+8), note, font, gui.Colours.Quiet, widget.Right)
	}
	widget.DrawHeading(gui, r, heading, card.layout.fontSize(16))
}

func (card *stopCard) buildSpells() {
	area, note := card.spells, ""
	if card.isOpen {
		note = gameui.ByDevice(card.gui, "Click one to try it", "Tap one to try it")
	}
	card.drawHeading(&area, "New spells", note)
	for i, spell := range card.stop.NewSpells {
		row := area.Column(i%card.spellColumns, card.spellColumns, 4)
		row.Y += float64(i/card.spellColumns) * (card.rowHeight() + 3)
		row.H = card.rowHeight()
		card.buildSpell(row, spell)
	}
}

// buildSpell builds the control that plays a spell's example. A narrow one has the gestures in place of the summary.
func (card *stopCard) buildSpell(r scene.Rect, added campaign.NewSpell) {
	gui, layout, spell := card.gui, card.layout, added.Spell
	id := widget.ID{Name: "example", N: int(spell)}
	zone := widget.Zone{ID: id, Rect: r, Tooltip: func() { gameui.DrawSpellTooltip(gui, r, spell, "") }}
	if card.isOpen {
		zone.Click = func() { card.page.learn(spell) }
		zone.TabOrder = footerTabOrder
	}
	gui.AddZone(zone)
	background := widget.HoverColour(gui, id, gui.Shades.PanelFoot)
	widget.DrawWell(gui, r, background)
	inside := drawCheckbox(gui, r.Inset(3, 2), card.page.Progress.Knows(added, card.page.Prefs))
	inside.CutRight(3)

	sequences := card.stop.Rules().Matcher().Sequences(spell)
	steps := sequences[len(sequences)-1] // Of Counter-spell's two, its example teaches the second.
	if card.spellColumns > 1 {
		tiles := inside.CutBottom(math.Round(inside.H * 0.5))
		gameui.DrawSteps(gui, tiles, fitTileSide(len(steps), tiles.H, tiles.W), steps, 0, background)
	} else {
		side := fitTileSide(card.longestSpell(), inside.H-4, inside.W*0.53)
		gameui.DrawSteps(gui, inside.CutRight(gameui.StepsWidth(len(steps), side)+3), side, steps, 0, background)
		font := widget.ShrinkToFit(gui, added.Summary, scene.Regular.At(layout.fontSize(13)), inside.W, 10)
		gui.Text(inside.CutBottom(inside.H*0.46), added.Summary, font, gui.Colours.Quiet, widget.Left)
	}
	font := widget.ShrinkToFit(gui, spells.Name(spell), scene.Bold.At(layout.fontSize(14)), inside.W, minTextSize)
	gui.Text(inside, spells.Name(spell), font, gui.Colours.Text, widget.Left)
}

// longestSpell returns the most gestures that any of the new spells has, so that all can have tiles of one size.
func (card *stopCard) longestSpell() int {
	longest := 0
	for _, added := range card.stop.NewSpells {
		longest = max(longest, spells.Classic.Length(added.Spell))
	}
	return longest
}

// fitTileSide returns the largest side, up to maxSide, at which a row of so many tiles fits a width.
func fitTileSide(count int, maxSide, width float64) float64 {
	side := math.Floor(maxSide)
	for gameui.StepsWidth(count, side) > width {
		side--
	}
	return side
}

func (card *stopCard) drawGoals() {
	gui, area, progress := card.gui, card.goals, card.page.Progress.At(card.stop)
	note := "A star needs a win"
	if progress.Duel == profile.WonWithHints {
		note = "Won with hints"
	}
	card.drawHeading(&area, "Goals", note)
	for _, goal := range card.stop.Goals {
		row := area.CutTop(card.layout.size(25))
		gameui.DrawStar(gui, row.CutLeft(row.H).Inset(-1, -1), progress.HasStar(goal.ID()))
		row.CutLeft(6)
		size := card.layout.fontSize(15)
		for gui.IsPortrait() && size > minTextSize && gameui.PhraseWidth(gui, goal.Text(), size) > row.W {
			size--
		}
		gameui.DrawPhrase(gui, row, goal.Text(), size, gui.Colours.Text, widget.Left)
	}
}

// buildChallenge builds the control that begins the stop's challenge.
func (card *stopCard) buildChallenge() {
	gui, r, challenge := card.gui, card.challenge, card.stop.Challenge
	id := widget.ID{Name: "challenge"}
	if card.isOpen {
		click := func() { card.page.Challenge(card.stop) }
		gui.AddZone(widget.Zone{ID: id, Rect: r, Click: click, TabOrder: footerTabOrder})
	}
	left, right := widget.HoverColour(gui, id, gui.Shades.DangerWash), widget.HoverColour(gui, id, gui.Shades.PanelFoot)
	gui.GradientBox(r, widget.ControlShape, scene.Rightwards, left, right)
	gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Edge)

	inside := r.Inset(6, 2)
	win := card.page.Progress.At(card.stop).Challenge
	side, descriptionHeight := inside.H, inside.H*0.46
	if gui.IsPortrait() {
		inside = inside.Inset(0, 2)
		side, descriptionHeight = challengeBadgeWidth, inside.H-challengeTitleHeight
	}
	drawChallengeBadge(gui, inside.CutLeft(side).Centre().Square(side-10), win != profile.NotWon)
	description := inside.CutBottom(descriptionHeight)
	drawCaption(gui, description, challenge.Description, card.layout.fontSize(13), 10, gui.Colours.Text)
	if win == profile.WonWithHints {
		gui.Text(inside.CutRight(96), "Won with hints", scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	} else if card.isOpen { // Without this word, the challenge would read like a condition of the stop's own duel.
		gui.Text(inside.CutRight(36), "Play", scene.Bold.At(card.layout.fontSize(13)), gui.Colours.Accent, widget.Right)
	}
	title := "Challenge: " + challenge.Title
	font := widget.ShrinkToFit(gui, title, scene.Bold.At(card.layout.fontSize(14)), inside.W, minTextSize)
	gui.Text(inside, title, font, gui.Colours.Text, widget.Left)
}

// buildButtons builds the primary button. If that does not begin the stop's duel, a second button does.
func (card *stopCard) buildButtons() {
	page, r := card.page, card.buttons
	begin := page.beginButton()
	if !begin.IsEnabled() {
		widget.DrawButton(card.gui, r, page.primaryButton())
		return
	}
	aside := r.CutRight(108).Inset(0, card.layout.size(5))
	r.CutRight(10)
	widget.DrawButton(card.gui, r, page.primaryButton())
	widget.DrawButton(card.gui, aside, begin)
}
