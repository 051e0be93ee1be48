package screens

import (
	"math"

	"spellcast/duel"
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
	// Prefs supplies the level of bot that the first button names.
	Prefs *settings.Settings
	// Profile supplies the player's figure and rating.
	Profile *profile.Profile
	// Unfinished lists the duels that can be continued, the latest first.
	Unfinished []Unfinished
	// Duel begins a duel against one bot of the [ChosenLevel].
	Duel func()
	// These are the actions of the other buttons.
	OpenProfile, Campaign, Puzzles, Tutorial, SetUp, Host, Join, PastDuels, Spellbook, Settings, Quit func()

	// foreground caches all that does not move.
	foreground widget.Cache[struct{}]
}

// Unfinished is a duel that the player can continue.
type Unfinished struct {
	Description string
	Continue    func()
}

// Build implements [widget.Screen].
func (t *Title) Build(gui *widget.GUI) {
	layout := layOutTitle(gui.Bounds)
	drawTitleBackdrop(gui)
	drawTitleDuel(gui, layout)
	t.foreground.Build(gui, struct{}{}, func() {
		drawLogo(gui, layout)
		t.buildMenu(gui, layout)
		t.buildProfileCard(gui, layout)
		drawSpellPlate(gui, layout, layout.attackerFeet, titleAttack)
		drawSpellPlate(gui, layout, layout.defenderFeet, titleDefence)
	})
}

// A titleLayout says where the parts of the title screen lie.
type titleLayout struct {
	// scale is the size of the picture, and textScale that of the menu and the plates. Both are 1 in a window of
	// 1280×800 points.
	scale, textScale           float64
	logo                       scene.Rect
	attackerFeet, defenderFeet scene.Point
}

func layOutTitle(window scene.Rect) titleLayout {
	const designWidth, designHeight = 1280, 800
	scale := min(window.W/designWidth, window.H/designHeight)
	textScale := max(0.74, min(1.4, scale))
	spareWidth, spareHeight := window.W-designWidth*scale, window.H-designHeight*scale
	floor := scene.Point{X: window.Centre().X, Y: window.Bottom() - 50*textScale - spareHeight*0.1}
	spread := 385*scale + min(spareWidth/3, 60*scale)
	return titleLayout{
		scale:        scale,
		textScale:    textScale,
		logo:         scene.Point{X: floor.X, Y: 124*scale + spareHeight*0.4}.Around(820*scale, 230*scale),
		attackerFeet: floor.Add(-spread, 0),
		defenderFeet: floor.Add(spread, 0),
	}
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
	font, tileSide := scene.Caps.At(math.Round(18*layout.textScale)), math.Round(23*layout.textScale)
	height, tilesWidth := tileSide+10, gameui.StepsWidth(len(steps), tileSide)
	width := tilesWidth + gui.Width(name, font) + 1.4*height
	plate := feet.Add(0, 25*layout.textScale).Around(width, height)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	inside := plate.Inset(0.6*height, 0)
	gameui.DrawSteps(gui, inside.CutLeft(tilesWidth), tileSide, steps, 0, gui.Shades.PanelFoot)
	gui.Text(inside, name, font, gui.Colours.Text, widget.Right)
	gameui.AddSpellTooltip(gui, plate, spell)
}

// buildMenu builds the buttons, between the two wizards.
func (t *Title) buildMenu(gui *widget.GUI, layout titleLayout) {
	rows := [][]widget.Button{
		{{Label: "Set up a duel", Click: t.SetUp}, {Label: "Tutorial", Click: t.Tutorial}},
		{{Label: "Host a duel", Click: t.Host}, {Label: "Join a duel", Click: t.Join}},
		{{Label: "Spellbook", Click: t.Spellbook}, {Label: "Settings", Click: t.Settings}},
		{{Label: "Past duels", Click: t.PastDuels}, {Label: "Quit", Click: t.Quit}},
		{{Label: "Campaign", Click: t.Campaign}, {Label: "Puzzles", Click: t.Puzzles}},
	}
	scale := layout.textScale
	firstHeight, rowHeight, gap := math.Round(56*scale), math.Round(34*scale), math.Round(6*scale)
	width, height := math.Round(350*scale), firstHeight+gap+float64(len(rows))*(rowHeight+gap)
	bottom := math.Round(layout.attackerFeet.Y + 32*scale)
	menu := scene.Rect{X: math.Round(gui.Bounds.Centre().X - width/2), Y: bottom - height, W: width, H: height}

	t.buildDuelButtons(gui, menu.CutTop(firstHeight))
	menu.CutTop(gap)
	for _, buttons := range rows {
		menu.CutTop(gap)
		row := menu.CutTop(rowHeight)
		for i, button := range buttons {
			button.Ornate = true
			widget.DrawButton(gui, row.Column(i, len(buttons), gap), button)
		}
	}
}

// buildDuelButtons builds the button that begins a duel, and before it Continue if there is a duel to continue.
func (t *Title) buildDuelButtons(gui *widget.GUI, r scene.Rect) {
	duelID := widget.ID{Name: "duel"}
	if len(t.Unfinished) == 0 {
		label := "Duel the " + ChosenLevel(t.Prefs).Level
		widget.DrawButton(gui, r, widget.Button{ID: duelID, Label: label, Primary: true, Click: t.Duel})
		return
	}
	left := r.CutLeft(math.Round(r.W * 0.58))
	r.CutLeft(8)
	widget.DrawButton(gui, left, continueButton(gui, t.Unfinished))
	widget.AddTooltip(gui, left, widget.Plain(t.Unfinished[0].Description))
	widget.DrawButton(gui, r, widget.Button{ID: duelID, Label: "New duel", Ornate: true, Click: t.Duel})
}

// continueButton returns a button that continues the only unfinished duel, or opens a menu if there are several.
func continueButton(gui *widget.GUI, unfinished []Unfinished) widget.Button {
	button := widget.Button{Label: "Continue", Primary: true}
	if len(unfinished) == 1 {
		button.Click = unfinished[0].Continue
		return button
	}
	var choices []widget.Button
	width := 520.0
	for _, u := range unfinished {
		width = max(width, min(gui.Width(u.Description, scene.Regular.At(15))+48, gui.Bounds.W-48))
		choices = append(choices, widget.Button{Label: u.Description, Click: u.Continue})
	}
	button.Menu = func() *widget.Menu { return widget.NewButtonMenu(gui, "Unfinished duels", width, choices) }
	return button
}

// Key implements [widget.Screen].
func (t *Title) Key(_ *widget.GUI, event input.Event) bool {
	switch {
	case event.Kind == input.Enter && len(t.Unfinished) > 0:
		t.Unfinished[0].Continue()
	case event.Kind == input.Enter:
		t.Duel()
	case event.Key == 'B':
		t.Spellbook()
	default:
		return false
	}
	return true
}
