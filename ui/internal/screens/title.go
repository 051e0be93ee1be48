// Package screens holds the pages and dialogs round the duel.
package screens

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Title is the main menu.
type Title struct {
	Prefs                                                              *settings.Settings
	Duel, Tutorial, SetUp, Host, Join, Past, Spellbook, Settings, Quit func()
	// Unfinished has the latest first.
	Unfinished []Unfinished
}

// Unfinished is a duel that can be continued.
type Unfinished struct {
	Description string
	Continue    func()
}

// firstRow is the button that starts a duel, and beside it one that continues a duel if there is any.
func (t *Title) firstRow(s *widget.GUI, r scene.Rect) {
	if len(t.Unfinished) == 0 {
		widget.DrawButton(s, r, widget.Button{ID: widget.ID{Name: "duel"}, Label: "Duel the " + ChosenLevel(t.Prefs).Level, Primary: true, Click: t.Duel})
		return
	}
	resume := widget.Button{Label: "Continue", Primary: true, Click: t.Unfinished[0].Continue}
	if duels := t.Unfinished; len(duels) > 1 {
		var labels []string
		for _, d := range duels {
			labels = append(labels, d.Description)
		}
		resume.Click, resume.Menu = nil, func() *widget.Menu {
			return widget.NewListMenu(s, "Unfinished duels", 520, labels, -1, func(i int) { duels[i].Continue() })
		}
	}
	widget.DrawButton(s, r.Column(0, 2, 8), resume)
	gameui.AddPhraseTooltip(s, r.Column(0, 2, 8), narrate.Text(t.Unfinished[0].Description))
	widget.DrawButton(s, r.Column(1, 2, 8), widget.Button{ID: widget.ID{Name: "duel"}, Label: "New duel", Click: t.Duel})
}

// Build implements [widget.Screen].
func (t *Title) Build(s *widget.GUI) {
	s.Shape(scene.Glow, s.Bounds.Centre().Add(0, s.Bounds.H*0.2).Around(s.Bounds.W*1.5, s.Bounds.H*1.7), s.Colours.Highlight)
	for i := range 90 {
		at := scene.Point{X: s.Bounds.W * float64(i*i*7919%997) / 997, Y: s.Bounds.H * 0.7 * float64(i*613%499) / 499}
		s.Shape(scene.Spark, at.Square(float64(4+i%4*2)), scene.Fade(s.Colours.Text, 0.1+float64(i%5)*0.06))
	}

	// Everything is measured from a page 460 points high, and grows with the window up to a limit.
	k := min(1.4, (s.Bounds.H-20)/460, s.Bounds.W/900)
	page := s.Bounds.Centre().Around(860*k, 460*k)
	s.Text(page.CutTop(84*k), "Spellcast", scene.Caps.At(float64(int(64*k))), s.Colours.Accent, widget.Centre)
	s.Text(page.CutTop(24*k), "A duel of wizards, fought with your two hands", scene.Regular.At(float64(int(12+4*k))), s.Colours.Quiet, widget.Centre)
	drawExamples(s, page.CutBottom(70*k), k)

	floor := page.Bottom() - 34*k
	for _, figure := range []struct {
		name    string
		x, size float64
	}{{"wizard-1", -320, 220}, {"goblin", -200, 84}, {"wizard-2", 320, 220}, {"ogre", 204, 100}} {
		feet, size := scene.Point{X: page.Centre().X + figure.x*k, Y: floor}, float64(int(figure.size*k))
		s.Shape(scene.Disc, feet.Around(size*0.95, size*0.13), scene.Fade(s.Colours.Shadow, 0.7))
		s.Picture(figure.name, feet.Add(0, -size/2).Square(size), scene.White)
	}

	column := page.Centre().Around(min(320, 270*k), 252)
	t.firstRow(s, column.CutTop(56))
	column.CutTop(4)
	for _, row := range [][]widget.Button{
		{{Label: "Set up a duel", Click: t.SetUp}, {Label: "Tutorial", Click: t.Tutorial}},
		{{Label: "Host a duel", Click: t.Host}, {Label: "Join a duel", Click: t.Join}},
		{{Label: "Spellbook", Click: t.Spellbook}, {Label: "Settings", Click: t.Settings}},
		{{Label: "Past duels", Click: t.Past}, {Label: "Quit", Click: t.Quit}},
	} {
		column.CutTop(8)
		line := column.CutTop(40)
		for i, button := range row {
			widget.DrawButton(s, line.Column(i, len(row), 8), button)
		}
	}
}

// drawExamples shows the whole idea of the game in three spells.
func drawExamples(s *widget.GUI, r scene.Rect, k float64) {
	side := float64(int(34 * k))
	for i, spell := range []duel.Spell{duel.Missile, duel.SummonGoblin, duel.Fireball} {
		cell, way := r.Inset(90*k, 0).Column(i, 3, 0), hands.Sequences(spell)[0]
		name := cell.CutBottom(26 * k)
		tiles := cell.Centre().Around(gameui.StepsWidth(len(way), side), side)
		gameui.DrawSteps(s, tiles, side, way, 0, s.Colours.Background)
		s.Text(name, spells.Name(spell), scene.Regular.At(14), s.Colours.Quiet, widget.Centre)
		gameui.AddSpellTooltip(s, tiles.Union(name.Centre().Around(tiles.W, name.H)), spell)
	}
}

// Key implements [widget.Screen].
func (t *Title) Key(_ *widget.GUI, e input.Event) bool {
	switch {
	case e.Kind == input.Enter && len(t.Unfinished) > 0:
		t.Unfinished[0].Continue()
	case e.Kind == input.Enter:
		t.Duel()
	case e.Key == 'B':
		t.Spellbook()
	default:
		return false
	}
	return true
}
