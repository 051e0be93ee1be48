package screens

import (
	"fmt"
	"math"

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
	// These are the actions of the buttons under it.
	Campaign, QuickDuel, Host, Join, Puzzles, Tutorial, PastDuels, Spellbook func()
	// These are the actions of the controls in the top corners.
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
	drawTitleBackdrop(gui)
	drawTitleDuel(gui, layout)
	t.foreground.Build(gui, struct{}{}, func() {
		drawLogo(gui, layout)
		t.buildMenu(gui, layout)
		t.buildProfileCard(gui, layout)
		t.buildCornerButtons(gui, layout)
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
		{{Label: "Campaign", Click: t.Campaign}, {Label: "Quick duel", Click: t.QuickDuel}},
		{{Label: "Host a duel", Click: t.Host}, {Label: "Join a duel", Click: t.Join}},
		{{Label: "Puzzles", Click: t.Puzzles}, {Label: "Tutorial", Click: t.Tutorial}},
		{{Label: "Past duels", Click: t.PastDuels}, {Label: "Spellbook", Click: t.Spellbook}},
	}
	scale := layout.textScale
	firstHeight, rowHeight, gap := math.Round(56*scale), math.Round(34*scale), math.Round(6*scale)
	width, height := math.Round(350*scale), firstHeight+gap+float64(len(rows))*(rowHeight+gap)
	bottom := math.Round(layout.attackerFeet.Y + 32*scale)
	menu := scene.Rect{X: math.Round(gui.Bounds.Centre().X - width/2), Y: bottom - height, W: width, H: height}

	t.buildMainButton(gui, menu.CutTop(firstHeight), scale)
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

// mainStep returns what the main button does: it continues the latest unfinished duel, or else takes the next step.
func (t *Title) mainStep() NextStep {
	if len(t.Unfinished) == 0 {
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
	height, maxWidth := math.Round(25*scale), r.W+60*scale
	font := widget.ShrinkToFit(gui, step.Caption, scene.Regular.At(max(12, math.Round(15*scale))), maxWidth-height, 11)
	width := math.Ceil(min(maxWidth, gui.Width(step.Caption, font)+height+4))
	plate := scene.Point{X: r.Centre().X, Y: r.Y - height/2 - 5}.Around(width, height)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gui.Text(plate.Inset(height/2, 0), step.Caption, font, gui.Colours.Text, widget.Centre)

	button := widget.Button{ID: widget.ID{Name: "main"}, Label: step.Label, Primary: true, Click: step.Start}
	if len(t.Unfinished) > 1 {
		button.Menu = func() *widget.Menu { return unfinishedMenu(gui, t.Unfinished) }
	}
	widget.DrawButton(gui, r, button)
	if len(t.Unfinished) > 0 {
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
	return widget.NewButtonMenu(gui, "Unfinished duels", width, choices)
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
