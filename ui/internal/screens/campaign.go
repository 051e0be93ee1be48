package screens

import (
	"fmt"
	"math"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/solo/campaign"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Campaign is the page with the campaign's map, and a card for the selected stop.
type Campaign struct {
	Progress campaign.Progress
	// Prefs says which lessons the player has passed, and whether opponents speak.
	Prefs *settings.Settings
	// Selected is the stop that the card shows.
	Selected *campaign.Stop

	// Duel, Challenge and SkipTo are the actions of the card's buttons.
	Duel, Challenge, SkipTo func(*campaign.Stop)
	// Unfinished returns the button that continues the latest unfinished duel at a stop. It is disabled if there is
	// none.
	Unfinished func(*campaign.Stop) widget.Button
	// Learn plays the examples of some of a stop's new spells, one after another.
	Learn func(*campaign.Stop, []campaign.NewSpell)
	Back  func()

	// foreground caches all that does not move.
	foreground widget.Cache[struct{}]
	// greeting is what the opponent at the stop greeted says.
	greeting string
	greeted  *campaign.Stop
	// isCardOpen is true while the card covers the map, which it does only in a portrait window.
	isCardOpen bool
	sheet      widget.Sheet
}

// A campaignLayout says where the parts of the campaign's page lie.
type campaignLayout struct {
	// picture is the whole of the map, which may reach under the card and beyond the window.
	picture scene.Rect
	// mapScale is the number of points to a unit of the map. textScale is the size of the text and the card. Both are 1
	// in a window of 1280×800 points.
	mapScale, textScale float64
	card                scene.Rect
	// route is the path over the map.
	route *route
}

func layOutCampaign(window scene.Rect) campaignLayout {
	// The stops all lie within usedWidth of the map's left edge.
	const usedWidth, cardWidth, maxCardHeight = 880, 384, 860
	l := campaignLayout{route: &wideRoute, textScale: max(0.72, min(1, window.H/mapHeight))}
	margin := l.size(14)
	rest := window
	l.card = rest.CutRight(cardWidth+margin).Inset(0, margin)
	l.card.W -= margin
	l.card = l.card.Centre().Around(l.card.W, min(l.card.H, maxCardHeight))

	l.mapScale = min(window.H/mapHeight, rest.W/usedWidth)
	l.picture = scene.Rect{W: math.Round(mapWidth * l.mapScale), H: math.Round(mapHeight * l.mapScale)}
	l.picture.X = math.Round(max(0, rest.W-l.picture.W) / 2)
	l.picture.Y = math.Round((window.H - l.picture.H) / 2)
	return l
}

// size returns a length that is given for a textScale of 1.
func (l campaignLayout) size(points float64) float64 { return math.Round(points * l.textScale) }

// fontSize is like size, but never gives a font that is too small to read.
func (l campaignLayout) fontSize(points float64) float64 {
	return max(min(points, 12), math.Round(points*(0.3+0.7*l.textScale)))
}

// Build implements [widget.Screen].
func (c *Campaign) Build(gui *widget.GUI) {
	gameui.UseRules(gui, c.Selected.Rules())
	if gui.IsPortrait() {
		c.buildPortrait(gui)
		return
	}
	layout := layOutCampaign(gui.Bounds)
	card := c.newCard(gui, layout)
	// Art is rasterised in the order in which it is drawn, so the two large pictures come before the twelve faces.
	drawMapPicture(gui, layout.picture)
	widget.FillPanel(gui, layout.card)
	card.drawPicture()
	c.foreground.Build(gui, struct{}{}, func() {
		c.buildStops(gui, layout)
		c.buildHeading(gui, layout)
		card.buildText()
	})
}

// buildHeading builds the Menu button, and under it the page's name and the player's totals.
func (c *Campaign) buildHeading(gui *widget.GUI, layout campaignLayout) {
	margin := layout.size(16)
	area := scene.Rect{X: margin, Y: margin, W: max(206, layout.size(262)), H: gui.Bounds.H}
	back := area.CutTop(max(30, layout.size(38)))
	menu := widget.Button{Label: "Menu", Ornate: true, Click: c.Back, TabOrder: pagerTabOrder}
	widget.DrawButton(gui, back.CutLeft(layout.size(112)), menu)
	area.CutTop(layout.size(10))

	panel := area.CutTop(layout.size(100))
	widget.DrawPanel(gui, panel)
	c.drawTotals(gui, panel.Inset(layout.size(18), layout.size(11)), layout.size(42), layout.size(28))
}

// drawTotals draws the page's name at a font size, over a line of that height with the player's totals.
func (c *Campaign) drawTotals(gui *widget.GUI, inside scene.Rect, nameSize, totalsHeight float64) {
	totals := inside.CutBottom(totalsHeight)
	title := "Campaign"
	stars, beaten := c.Progress.Totals()
	stops := len(campaign.Stops())
	if beaten == stops {
		title = "The tower is yours"
	}
	font := widget.ShrinkToFit(gui, title, scene.Caps.At(nameSize), inside.W, minTextSize)
	font.IsHeavy = true
	gui.Text(inside, title, font, gui.Colours.Accent, widget.Left)
	gameui.DrawStar(gui, totals.CutLeft(totals.H), true)
	totals.CutLeft(4)
	text := fmt.Sprintf("%d of %d stars  ·  %d of %d beaten", stars, stops*campaign.GoalsPerStop, beaten, stops)
	font = widget.ShrinkToFit(gui, text, scene.Regular.At(15), totals.W, 10)
	gui.Text(totals, text, font, gui.Colours.Text, widget.Left)
}

// isLearningDue reports whether the player should see examples before he duels at the selected stop. A player who has
// once gone to the duel without them is not urged again.
func (c *Campaign) isLearningDue() bool {
	stop := c.Selected
	return c.Progress.IsOpen(stop) && !c.Progress.HasDuelled(stop) && len(c.Progress.SpellsToLearn(stop, c.Prefs)) > 0
}

// primaryButton returns the button for the sensible thing to do at the selected stop.
func (c *Campaign) primaryButton() widget.Button {
	stop := c.Selected
	button := widget.Button{ID: widget.ID{Name: "campaign"}, Primary: true}
	switch unfinished := c.Unfinished(stop); {
	case !c.Progress.IsOpen(stop):
		button.Label = "Skip ahead"
		button.Click = func() { c.SkipTo(stop) }
	case unfinished.IsEnabled():
		button.Label = unfinished.Label
		button.Click = unfinished.Click
	case c.isLearningDue():
		button.Label = "Learn the spells"
		button.Click = func() { c.Learn(stop, c.Progress.SpellsToLearn(stop, c.Prefs)) }
	default:
		button.Label = "Duel"
		button.Click = func() { c.Duel(stop) }
	}
	return button
}

// beginButton returns the button that begins a new duel at the selected stop. It is disabled if the primary button
// is enough.
func (c *Campaign) beginButton() widget.Button {
	stop := c.Selected
	button := widget.Button{Ornate: true, Click: func() { c.Duel(stop) }}
	switch {
	case c.Unfinished(stop).IsEnabled():
		button.Label = "New duel"
	case c.isLearningDue():
		button.Label = "Duel"
	default:
		return widget.Button{}
	}
	return button
}

// learn plays the example of one of the selected stop's spells.
func (c *Campaign) learn(spell duel.Spell) {
	c.Learn(c.Selected, []campaign.NewSpell{{Spell: spell}})
}

// Key implements [widget.Screen].
func (c *Campaign) Key(gui *widget.GUI, event input.Event) bool {
	stops := campaign.Stops()
	switch event.Kind {
	case input.Right, input.Up:
		c.Selected = stops[min(c.Selected.Index+1, len(stops)-1)]
	case input.Left, input.Down:
		c.Selected = stops[max(c.Selected.Index-1, 0)]
	default:
		back := c.Back
		if c.isCardOpen && gui.IsPortrait() {
			back = c.closeCard
		}
		return HandleDialogKey(event, c.primaryButton().Click, back)
	}
	return true
}
