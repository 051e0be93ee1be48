package app_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// colourBehind returns the colour at a point of all that lies beneath a mark: boxes, round shapes and the backdrop.
func colourBehind(marks []scene.Mark, at scene.Point, backdrops map[scene.Rect]*image.RGBA) (c color.NRGBA) {
	// An opaque box hides what lies beneath it, which spares rasterising a backdrop there.
	for i, m := range slices.Backward(marks) {
		if m.Kind == scene.Box && m.Width == 0 && m.Gradient == scene.NoGradient && m.Colour.A == 0xff &&
			m.Rect.Contains(at) {
			marks = marks[i:]
			break
		}
	}
	for _, m := range marks {
		if !m.Rect.Contains(at) {
			continue
		}
		over := m.ColourAt((at.X-m.Rect.X)/m.Rect.W, (at.Y-m.Rect.Y)/m.Rect.H)
		cover := float64(over.A) / 0xff
		switch reach := max(0, 1-2*max(at.X-m.Rect.Centre().X, m.Rect.Centre().X-at.X)/m.Rect.W); {
		case m.Kind == scene.Backdrop:
			if backdrops[m.Rect] == nil {
				backdrops[m.Rect] = image.NewRGBA(image.Rect(0, 0, int(m.Rect.W), int(m.Rect.H)))
				m.Backdrop.Draw(backdrops[m.Rect])
			}
			over = color.NRGBA(backdrops[m.Rect].RGBAAt(int(at.X-m.Rect.X), int(at.Y-m.Rect.Y)))
		case m.Kind == scene.Glow:
			cover *= reach * reach
		case m.Kind != scene.Disc && m.Kind != scene.Burst && (m.Kind != scene.Box || m.Width > 0):
			continue
		}
		c = scene.Mix(c, over, cover)
	}
	return c
}

func TestTextStandsOutInEveryBuiltInTheme(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds some thousands of screens")
	}
	for id, minRatio := range map[string]float64{"default": 4.5, "parchment": 4.5, "contrast": 7} {
		theme, err := themes.Shelf("").Load(id)
		if err != nil {
			t.Fatal(err)
		}
		checker := &contrastChecker{
			theme:      theme,
			minRatio:   minRatio,
			worstRatio: math.Inf(1),
			backdrops:  map[scene.Rect]*image.RGBA{},
			reported:   map[[2]color.NRGBA]bool{},
		}
		visitEveryScreen(t, checker.check)
		t.Logf("%s: %.2f at worst", id, checker.worstRatio)
	}
}

// A contrastChecker checks that every text stands out from what is behind it, in one theme.
type contrastChecker struct {
	theme                *themes.Theme
	minRatio, worstRatio float64
	// backdrops caches the arena's picture at each size.
	backdrops map[scene.Rect]*image.RGBA
	// reported holds the pairs of text colour and background that have failed, so that each fails only once.
	reported map[[2]color.NRGBA]bool
}

// check redraws the player's screen in the theme, and checks each text on it.
func (c *contrastChecker) check(p *player) {
	p.GUI.SetTheme(c.theme)
	p.Refresh()
	p.step()
	marks := p.GUI.Marks
	inSettings := p.shows("To install a theme")
	for i, m := range marks {
		// Text under a dialog, a popup or the dimming of a tile is not meant to be read.
		covers := func(over scene.Mark) bool {
			return over.Kind == scene.Box && over.Width == 0 && over.Rect.Contains(m.Rect.Centre())
		}
		// The cards in the settings are in the colours of other themes.
		onThemeCard := inSettings && m.Rect.Y < 340
		if m.Kind != scene.Text || onThemeCard || slices.ContainsFunc(marks[i:], covers) {
			continue
		}
		background := colourBehind(marks[:i], m.Rect.Centre(), c.backdrops)
		ratio := themes.Contrast(scene.Mix(background, m.Colour, float64(m.Colour.A)/0xff), background)
		c.worstRatio = min(c.worstRatio, ratio)
		if pair := [2]color.NRGBA{m.Colour, background}; ratio < c.minRatio && !c.reported[pair] {
			c.reported[pair] = true
			p.t.Errorf("%s: %q in %v on %v has only %.2f", c.theme.ID, m.Text, m.Colour, background, ratio)
		}
	}
}

// visitEveryScreen goes through the menus, a lesson, a replay and two duels, and calls check on each screen.
func visitEveryScreen(t *testing.T, check func(*player)) {
	t.Helper()
	// sweep also points at everything, for what lights up or pops up.
	sweep := func(p *player) {
		check(p)
		for i := range 60 {
			p.mouse(scene.Point{X: float64(i * 389 % 1280), Y: float64(i * 211 % 800)})
			check(p)
		}
	}
	menu := newPlayer(t, t.TempDir())
	sweep(menu)
	dialogs := []string{"Quick duel", "Host a duel", "Join a duel", "Settings", "Spellbook", "Tutorial"}
	for _, button := range dialogs {
		menu.click(button)
		sweep(menu)
		menu.press(input.Escape)
	}
	veteran := newPlayer(t, homeWithProfile(t, fillProfile))
	veteran.click("Campaign")
	for range 2 { // The first stop is open, and the second is not.
		sweep(veteran)
		veteran.press(input.Right)
	}
	veteran.press(input.Escape)
	veteran.clickControl("Profile", 0)
	for _, tab := range []string{"You", "Opponents", "Achievements"} {
		veteran.click(tab)
		check(veteran)
	}
	menu.Prefs.Animation = settings.Off
	menu.click("Tutorial", "Missile and Shield")
	for _, turns := range []string{"--", "s- d- p-"} {
		for letters := range strings.FieldsSeq(turns) {
			check(menu)
			menu.typeText(letters)
			menu.press(input.Enter)
		}
		check(menu)
		menu.click("Menu", "Start the lesson again")
	}
	watcher := newPlayerReplaying(t, "wizards Ann Bob\nPP | --")
	sweep(watcher)
	watcher.click("Review", "Ann")
	watcher.waitForText("Surrenders")
	sweep(watcher)
	positions := []fixture.Position{
		fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS"),
		fixture.Crowd(fixture.LongNames, 20, 200),
	}
	for _, position := range positions {
		p := newPlayerAt(t, position)
		check(p)
		p.typeText("ck")
		sweep(p)
		for _, opens := range []scene.Point{p.slotCentre(duel.Right), p.layout().PlanBar.Centre()} {
			p.clickAt(opens)
			for range 12 {
				p.press(input.Down)
				check(p)
			}
			p.press(input.Escape)
		}
		for _, keys := range []string{"b", "?"} {
			p.typeText(keys)
			check(p)
			p.press(input.Escape)
		}
		p.typeText("pp")
		p.press(input.Enter)
		check(p)
		for _, winners := range [][]duel.ID{{1}, {2}, {}} {
			p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: winners}}, p.GUI.Now)
			check(p)
		}
	}
}
