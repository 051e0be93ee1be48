package screens

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Title is the page with the main menu.
type Title struct {
	// Prefs supplies the level of bot that the first button names.
	Prefs *settings.Settings
	// Unfinished lists the duels that can be continued, the latest first.
	Unfinished []Unfinished
	// Duel begins a duel against one bot of the [ChosenLevel].
	Duel func()
	// These are the actions of the other buttons.
	Tutorial, SetUp, Host, Join, PastDuels, Spellbook, Settings, Quit func()
}

// Unfinished is a duel that the player can continue.
type Unfinished struct {
	Description string
	Continue    func()
}

// Build implements [widget.Screen].
func (t *Title) Build(gui *widget.GUI) {
	// The page is designed at this size, and is scaled to suit the window.
	const pageWidth, pageHeight, maxScale = 860, 460, 1.4
	scale := min(maxScale, (gui.Bounds.H-20)/pageHeight, gui.Bounds.W/(pageWidth+40))
	page := gui.Bounds.Centre().Around(pageWidth*scale, pageHeight*scale)

	drawSky(gui)
	gui.Text(page.CutTop(84*scale), "Spellcast", scene.Caps.At(math.Trunc(64*scale)), gui.Colours.Accent, widget.Centre)
	const tagline = "A duel of wizards, fought with your two hands"
	gui.Text(page.CutTop(24*scale), tagline, scene.Regular.At(math.Trunc(12+4*scale)), gui.Colours.Quiet, widget.Centre)
	drawExampleSpells(gui, page.CutBottom(70*scale), scale)
	drawDuellists(gui, page, scale)
	t.buildMenu(gui, page.Centre().Around(min(320, 270*scale), 252))
}

// buildMenu builds the buttons.
func (t *Title) buildMenu(gui *widget.GUI, r scene.Rect) {
	t.buildDuelButtons(gui, r.CutTop(56))
	r.CutTop(4)
	rows := [][]widget.Button{
		{{Label: "Set up a duel", Click: t.SetUp}, {Label: "Tutorial", Click: t.Tutorial}},
		{{Label: "Host a duel", Click: t.Host}, {Label: "Join a duel", Click: t.Join}},
		{{Label: "Spellbook", Click: t.Spellbook}, {Label: "Settings", Click: t.Settings}},
		{{Label: "Past duels", Click: t.PastDuels}, {Label: "Quit", Click: t.Quit}},
	}
	for _, buttons := range rows {
		r.CutTop(8)
		row := r.CutTop(40)
		for i, button := range buttons {
			widget.DrawButton(gui, row.Column(i, len(buttons), 8), button)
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
	left, right := r.Column(0, 2, 8), r.Column(1, 2, 8)
	widget.DrawButton(gui, left, continueButton(gui, t.Unfinished))
	widget.AddTooltip(gui, left, widget.Plain(t.Unfinished[0].Description))
	widget.DrawButton(gui, right, widget.Button{ID: duelID, Label: "New duel", Click: t.Duel})
}

// continueButton returns a button that continues the only unfinished duel, or opens a menu if there are several.
func continueButton(gui *widget.GUI, unfinished []Unfinished) widget.Button {
	button := widget.Button{Label: "Continue", Primary: true}
	if len(unfinished) == 1 {
		button.Click = unfinished[0].Continue
		return button
	}
	var choices []widget.Button
	for _, u := range unfinished {
		choices = append(choices, widget.Button{Label: u.Description, Click: u.Continue})
	}
	button.Menu = func() *widget.Menu { return widget.NewButtonMenu(gui, "Unfinished duels", 520, choices) }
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

// drawSky draws a glow and stars over the whole window.
func drawSky(gui *widget.GUI) {
	const starCount = 90
	window := gui.Bounds
	glow := window.Centre().Add(0, window.H*0.2).Around(window.W*1.5, window.H*1.7)
	gui.Shape(scene.Glow, glow, gui.Colours.Highlight)
	for i := range starCount {
		// Arithmetic modulo primes scatters the stars, and gives the same sky in every frame.
		centre := scene.Point{
			X: window.W * float64(i*i*7919%997) / 997,
			Y: window.H * 0.7 * float64(i*613%499) / 499,
		}
		size := float64(4 + i%4*2)
		opacity := 0.1 + float64(i%5)*0.06
		gui.Shape(scene.Spark, centre.Square(size), scene.Fade(gui.Colours.Text, opacity))
	}
}

// drawDuellists draws a wizard and a monster on each side of the menu, standing near the bottom of r.
func drawDuellists(gui *widget.GUI, r scene.Rect, scale float64) {
	duellists := []struct {
		picture string
		// offset is the distance to the right of the centre of r, before scaling.
		offset float64
		size   float64
	}{
		{picture: "wizard-1", offset: -320, size: 220},
		{picture: "goblin", offset: -200, size: 84},
		{picture: "wizard-2", offset: 320, size: 220},
		{picture: "ogre", offset: 204, size: 100},
	}
	floor := r.Bottom() - 34*scale
	for _, duellist := range duellists {
		feet := scene.Point{X: r.Centre().X + duellist.offset*scale, Y: floor}
		size := math.Trunc(duellist.size * scale)
		gui.Shape(scene.Disc, feet.Around(size*0.95, size*0.13), scene.Fade(gui.Colours.Shadow, 0.7))
		gui.Picture(duellist.picture, feet.Add(0, -size/2).Square(size), scene.White)
	}
}

// drawExampleSpells draws the gestures of three spells, to show a newcomer the idea of the game.
func drawExampleSpells(gui *widget.GUI, r scene.Rect, scale float64) {
	examples := []duel.Spell{duel.Missile, duel.SummonGoblin, duel.Fireball}
	tileSide := math.Trunc(34 * scale)
	for i, spell := range examples {
		steps := hands.Sequences(spell)[0]
		cell := r.Inset(90*scale, 0).Column(i, len(examples), 0)
		caption := cell.CutBottom(26 * scale)
		tiles := cell.Centre().Around(gameui.StepsWidth(len(steps), tileSide), tileSide)
		gameui.DrawSteps(gui, tiles, tileSide, steps, 0, gui.Colours.Background)
		gui.Text(caption, spells.Name(spell), scene.Regular.At(14), gui.Colours.Quiet, widget.Centre)
		gameui.AddSpellTooltip(gui, tiles.Union(caption.Centre().Around(tiles.W, caption.H)), spell)
	}
}
