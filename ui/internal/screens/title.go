package screens

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// Title is the page with the main menu.
type Title struct {
	// Prefs supplies the player's name.
	Prefs *settings.Settings
	// Profile supplies the player's figure and rating.
	Profile *profile.Profile
	// Unfinished lists the duels that can be continued, the latest first.
	Unfinished []Unfinished
	// NextStep returns what the main button offers if there is no duel to continue.
	NextStep func() NextStep
	// These are the actions of the buttons under it. If Host is nil, its button is left out.
	Campaign, QuickDuel, Host, Join, Online, PastDuels, Puzzles, Tutorial, Spellbook func()
	// ClubNews returns what waits for the player at his club.
	ClubNews func() ClubNews
	// These are the actions of the controls in the top corners. If Quit is nil, its button is left out.
	OpenProfile, Settings, Quit func()

	// foreground caches all that does not move.
	foreground widget.Cache[struct{}]
}

// Unfinished is a duel that the player can continue.
type Unfinished struct {
	// Summary names the opponents and the turn, and Description also the player's wizard and the date.
	Summary, Description string
	Continue             func()
}

// A NextStep is the sensible next thing for the player to do.
type NextStep struct {
	// Label is on the main button, and Caption above it.
	Label, Caption string
	Start          func()
}

// Build implements [widget.Screen].
func (t *Title) Build(gui *widget.GUI) {
	layout := layOutTitle(gui.Bounds)
	if gui.IsPortrait() {
		layout = layOutPortraitTitle(gui.Bounds)
	}
	drawTitleBackdrop(gui, layout.backdrop)
	drawTitleDuel(gui, layout)
	t.foreground.Build(gui, struct{}{}, func() {
		drawLogo(gui, layout)
		t.buildMenu(gui, layout)
		t.buildCorners(gui, layout)
		drawSpellPlate(gui, layout, layout.attackerFeet, titleAttack)
		drawSpellPlate(gui, layout, layout.defenderFeet, titleDefence)
	})
}

// A titleLayout says where the parts of the title screen lie.
type titleLayout struct {
	// scale is the size of the picture, and textScale that of the menu and the plates. Both are 1 in a window of
	// 1280×800 points.
	scale, textScale           float64
	backdrop, logo             scene.Rect
	attackerFeet, defenderFeet scene.Point
	// mainButton lies above the menu, whose rows have a gap above each.
	mainButton, menu scene.Rect
	gap              float64
}

// titleMenuRows is the number of rows of buttons under the main button.
const titleMenuRows = 4

// placeMenu lays out the main button and the menu, so that the middle of their bottom edge is at a point.
func (l *titleLayout) placeMenu(bottom scene.Point, width, mainHeight, rowHeight, gap float64) {
	height := mainHeight + gap + titleMenuRows*(rowHeight+gap)
	l.menu = scene.Rect{X: math.Round(bottom.X - width/2), Y: math.Round(bottom.Y) - height, W: width, H: height}
	l.mainButton = l.menu.CutTop(mainHeight)
	l.menu.CutTop(gap)
	l.gap = gap
}

func layOutTitle(window scene.Rect) titleLayout {
	const designWidth, designHeight = 1280, 800
	scale := min(window.W/designWidth, window.H/designHeight)
	textScale := max(0.74, min(1.4, scale))
	spareWidth, spareHeight := window.W-designWidth*scale, window.H-designHeight*scale
	floor := scene.Point{X: window.Centre().X, Y: window.Bottom() - 50*textScale - spareHeight*0.1}
	spread := 385*scale + min(spareWidth/3, 60*scale)
	l := titleLayout{
		scale:        scale,
		textScale:    textScale,
		backdrop:     window,
		logo:         scene.Point{X: floor.X, Y: 124*scale + spareHeight*0.4}.Around(820*scale, 230*scale),
		attackerFeet: floor.Add(-spread, 0),
		defenderFeet: floor.Add(spread, 0),
	}
	size := func(points float64) float64 { return math.Round(points * textScale) }
	l.placeMenu(floor.Add(0, 32*textScale), size(350), size(56), size(34), size(6))
	return l
}

// layOutPortraitTitle puts the logo, the two wizards and the menu one above another. The wizards are as large as the
// logo and the menu allow.
func layOutPortraitTitle(window scene.Rect) titleLayout {
	// These are the sizes of the logo, and of the two wizards together, at a scale of 1.
	const logoWidth, logoHeight, duelWidth, duelHeight = 820, 230, 1130, 520
	const cornersHeight, taglineHeight, platesHeight, roomyHeight = 58, 20, 70, 760
	l := titleLayout{textScale: 0.82}
	logoShare, rowHeight, gap := 0.8, float64(widget.TouchTarget), 4.0
	if window.H >= roomyHeight {
		logoShare, rowHeight, gap = 0.98, 48, 7
	}
	bottom := scene.Point{X: window.Centre().X, Y: window.Bottom() - 2*gap}
	l.placeMenu(bottom, min(window.W-24, 420), rowHeight+8, rowHeight, gap)

	room := scene.Rect{Y: cornersHeight, W: window.W, H: l.mainButton.Y - platesHeight - cornersHeight}
	logoScale := min(window.W*logoShare/logoWidth, room.H*0.36/logoHeight)
	logoRoom := logoHeight*logoScale + taglineHeight
	l.scale = min(window.W/duelWidth, (room.H-logoRoom)/duelHeight)
	room.CutTop((room.H - logoRoom - duelHeight*l.scale) * 0.4)
	l.logo = room.CutTop(logoHeight*logoScale).Centre().Around(logoWidth*logoScale, logoHeight*logoScale)

	floor := scene.Point{X: room.Centre().X, Y: room.Bottom()}
	l.attackerFeet = floor.Add(-370*l.scale, 0)
	l.defenderFeet = floor.Add(370*l.scale, 0)
	l.backdrop = scene.Rect{W: window.W, H: math.Round(floor.Y / 0.9)}
	return l
}

// drawLogo draws the game's name, and under it a line that says what the game is.
func drawLogo(gui *widget.GUI, layout titleLayout) {
	const tagline = "A duel of wizards, fought with your two hands"
	tableau.DrawLettering(gui, layout.logo, gui.Theme.Art().Logo, "Spellcast", gui.Colours.Accent)
	font := scene.Regular.At(math.Round(16 * layout.textScale))
	height := font.Size + 11
	centre := scene.Point{X: layout.logo.Centre().X, Y: layout.logo.Bottom() + height/2 - 6*layout.scale}
	plate := centre.Around(gui.Width(tagline, font)+2*height, height)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gui.Text(plate, tagline, font, gui.Colours.Text, widget.Centre)
}

// drawSpellPlate draws the name and the gestures of a wizard's spell under his feet, to show a newcomer the idea of
// the game.
func drawSpellPlate(gui *widget.GUI, layout titleLayout, feet scene.Point, spell duel.Spell) {
	name, steps := spells.Name(spell), rulesets.Classic.Matcher().Sequences(spell)[0]
	scale := layout.textScale
	if gui.IsPortrait() {
		scale = 0.66 // The two plates must fit side by side.
	}
	font, tileSide := scene.Caps.At(math.Round(18*scale)), math.Round(23*scale)
	height, tilesWidth := tileSide+10, gameui.StepsWidth(len(steps), tileSide)
	width := tilesWidth + gui.Width(name, font) + 1.4*height
	plate := feet.Add(0, 25*layout.textScale).Around(width, height).Within(gui.Bounds.Inset(4, 0))
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	inside := plate.Inset(0.6*height, 0)
	gameui.DrawSteps(gui, inside.CutLeft(tilesWidth), tileSide, steps, 0, gui.Shades.PanelFoot)
	gui.Text(inside, name, font, gui.Colours.Text, widget.Right)
	gameui.AddSpellTooltip(gui, plate, spell)
}

// buildMenu builds the main button, and the rows of the other buttons.
func (t *Title) buildMenu(gui *widget.GUI, layout titleLayout) {
	rows := [titleMenuRows][]widget.Button{
		{{Label: "Campaign", Click: t.Campaign}, {Label: "Quick duel", Click: t.QuickDuel}},
		{{Label: "Host a duel", Click: t.Host}, {Label: "Join a duel", Click: t.Join}},
		{{Label: onlineLabel, Click: t.Online}, {Label: "Past duels", Click: t.PastDuels}},
		{
			{Label: "Puzzles", Click: t.Puzzles},
			{Label: "Tutorial", Click: t.Tutorial},
			{Label: "Spellbook", Click: t.Spellbook},
		},
	}
	t.buildMainButton(gui, layout.mainButton, layout.textScale)
	menu, rowHeight := layout.menu, layout.menu.H/titleMenuRows
	for _, buttons := range rows {
		buttons = slices.DeleteFunc(buttons, func(button widget.Button) bool { return !button.IsEnabled() })
		row := menu.CutTop(rowHeight)
		row.CutTop(layout.gap)
		for i, button := range buttons {
			button.Ornate = true
			cell := row.Column(i, len(buttons), layout.gap)
			if len(buttons) > 2 {
				cell = row.CutLeft(math.Round((row.W+layout.gap)*labelShare(gui, buttons[i:])) - layout.gap)
				row.CutLeft(layout.gap)
			}
			if button.Label == onlineLabel {
				drawOnlineButton(gui, cell, button, t.ClubNews())
			} else {
				widget.DrawButton(gui, cell, button)
			}
		}
	}
}

// labelShare returns the share of a row that the first of some buttons needs, so that all have the same room to spare.
func labelShare(gui *widget.GUI, buttons []widget.Button) float64 {
	const padding = 30
	width := func(button widget.Button) float64 { return gui.Width(button.Label, scene.Caps.At(17)) + padding }
	total := 0.0
	for _, button := range buttons {
		total += width(button)
	}
	return width(buttons[0]) / total
}

// offersUnfinished reports whether the main button continues an unfinished duel. Only a live duel at the club, whose
// clock is running, comes before that.
func (t *Title) offersUnfinished() bool { return len(t.Unfinished) > 0 && !t.ClubNews().HasLiveDuel }

// mainStep returns what the main button does: it continues the latest unfinished duel, or leads to what waits at the
// club, or else takes the next step.
func (t *Title) mainStep() NextStep {
	if !t.offersUnfinished() {
		if step, ok := t.ClubNews().step(t.Online); ok {
			return step
		}
		return t.NextStep()
	}
	latest := t.Unfinished[0]
	caption := narrate.Text(latest.Summary).Capitalised().String()
	if others := len(t.Unfinished) - 1; others > 0 {
		caption += fmt.Sprintf(" (and %s)", narrate.Count(others, "other duel"))
	}
	return NextStep{Label: "Continue", Caption: caption, Start: latest.Continue}
}

// buildMainButton builds the main button, and its caption on a plate above it. If there are several duels to continue,
// the button opens a menu of them.
func (t *Title) buildMainButton(gui *widget.GUI, r scene.Rect, scale float64) {
	step := t.mainStep()
	height, maxWidth := math.Round(25*scale), min(r.W+60*scale, gui.Bounds.W-8)
	font := widget.ShrinkToFit(gui, step.Caption, scene.Regular.At(max(12, math.Round(15*scale))), maxWidth-height, 11)
	width := math.Ceil(min(maxWidth, gui.Width(step.Caption, font)+height+4))
	plate := scene.Point{X: r.Centre().X, Y: r.Y - height/2 - 5}.Around(width, height)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gui.Text(plate.Inset(height/2, 0), step.Caption, font, gui.Colours.Text, widget.Centre)

	button := widget.Button{ID: widget.ID{Name: "main"}, Label: step.Label, Primary: true, Click: step.Start}
	if t.offersUnfinished() && len(t.Unfinished) > 1 {
		button.Menu = func() *widget.Menu { return unfinishedMenu(gui, t.Unfinished) }
	}
	widget.DrawButton(gui, r, button)
	if t.offersUnfinished() {
		widget.AddTooltip(gui, r, widget.Plain(t.Unfinished[0].Description))
	}
}

// unfinishedMenu returns a menu with a row for each duel that can be continued.
func unfinishedMenu(gui *widget.GUI, unfinished []Unfinished) *widget.Menu {
	var choices []widget.Button
	width := 520.0
	for _, u := range unfinished {
		width = max(width, min(gui.Width(u.Description, scene.Regular.At(15))+48, gui.Bounds.W-48))
		choices = append(choices, widget.Button{Label: u.Description, Click: u.Continue})
	}
	menu := widget.NewButtonMenu(gui, "Unfinished duels", width, choices)
	if gui.IsPortrait() {
		for i, u := range unfinished {
			menu.Rows[i].Draw = func(r scene.Rect) {
				drawCaption(gui, r, u.Description, 14, minTextSize, gui.Colours.Text)
			}
		}
	}
	return menu
}

// Key implements [widget.Screen].
func (t *Title) Key(_ *widget.GUI, event input.Event) bool {
	switch {
	case event.Kind == input.Enter:
		t.mainStep().Start()
	case event.Key == 'B':
		t.Spellbook()
	default:
		return false
	}
	return true
}
