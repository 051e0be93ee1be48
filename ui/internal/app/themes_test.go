package app_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// behind returns the colour at a point of all that lies beneath a mark: boxes, round shapes and the backdrop.
func behind(marks []scene.Mark, at scene.Point, backdrops map[scene.Rect]*image.RGBA) (c color.NRGBA) {
	for _, m := range marks {
		if !m.Rect.Contains(at) {
			continue
		}
		over, cover := m.Colour, float64(m.Colour.A)/0xff
		switch reach := max(0, 1-2*max(at.X-m.Rect.Centre().X, m.Rect.Centre().X-at.X)/m.Rect.W); {
		case m.Kind == scene.Backdrop:
			if backdrops[m.Rect] == nil {
				backdrops[m.Rect], _ = m.Theme.Picture(m.Text, int(m.Rect.W), int(m.Rect.H))
			}
			over = color.NRGBA(backdrops[m.Rect].RGBAAt(int(at.X-m.Rect.X), int(at.Y-m.Rect.Y)))
		case m.Kind == scene.Glow:
			cover *= reach * reach
		case m.Kind != scene.Disc && (m.Kind != scene.Box || m.Width > 0):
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
	for id, least := range map[string]float64{"default": 4.5, "parchment": 4.5, "contrast": 7} {
		theme, _ := themes.Shelf("").Load(id)
		backdrops, worst, told := map[scene.Rect]*image.RGBA{}, 21.0, map[[2]color.NRGBA]bool{}
		check := func(p *player) {
			p.GUI.SetTheme(theme)
			p.Refresh()
			p.do()
			marks := p.GUI.Marks
			for i, m := range marks {
				// Text that a veil, a popup or the dimming of a tile covers is not meant to be read.
				covered := func(over scene.Mark) bool {
					return over.Kind == scene.Box && over.Width == 0 && over.Rect.Contains(m.Rect.Centre())
				}
				if m.Kind != scene.Text || slices.ContainsFunc(marks[i:], covered) || p.shows("To install a theme") && m.Rect.Y < 340 {
					continue
				}
				ground := behind(marks[:i], m.Rect.Centre(), backdrops)
				ratio := themes.Contrast(scene.Mix(ground, m.Colour, float64(m.Colour.A)/0xff), ground)
				if worst = min(worst, ratio); ratio < least && !told[[2]color.NRGBA{m.Colour, ground}] {
					told[[2]color.NRGBA{m.Colour, ground}] = true
					t.Errorf("%s: %q in %v on %v has only %.2f", id, m.Text, m.Colour, ground, ratio)
				}
			}
		}
		// sweep also points at everything, for what lights up or pops up.
		sweep := func(p *player) {
			check(p)
			for i := range 60 {
				p.mouse(scene.Point{X: float64(i * 389 % 1280), Y: float64(i * 211 % 800)})
				check(p)
			}
		}
		menu := open(t, t.TempDir())
		sweep(menu)
		for _, button := range []string{"Set up a duel", "Host a duel", "Join a duel", "Settings", "Spellbook", "Tutorial"} {
			menu.click(button)
			sweep(menu)
			menu.keys(input.Escape)
		}
		menu.Prefs.Animation = settings.Off
		menu.click("Tutorial", "Missile and Shield")
		for _, turns := range []string{"--", "s- d- p-"} {
			for letters := range strings.FieldsSeq(turns) {
				check(menu)
				menu.typeText(letters)
				menu.keys(input.Enter)
			}
			check(menu)
			menu.click("Menu", "Start the lesson again")
		}
		replay := dropScript(t, "wizards Ann Bob\nPP | --")
		sweep(replay)
		replay.click("Review", "Ann")
		replay.await("Surrenders")
		sweep(replay)
		for _, position := range []fixture.Position{fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS"), fixture.Crowd(fixture.LongNames, 20, 200)} {
			p := sitAt(t, position)
			check(p)
			p.typeText("ck")
			sweep(p)
			for _, opens := range []scene.Point{p.slot(duel.Right), p.layout().PlanBar.Centre()} {
				p.clickAt(opens)
				for range 12 {
					p.keys(input.Down)
					check(p)
				}
				p.keys(input.Escape)
			}
			for _, keys := range []string{"b", "?"} {
				p.typeText(keys)
				check(p)
				p.keys(input.Escape)
			}
			p.typeText("pp")
			p.keys(input.Enter)
			check(p)
			for _, winners := range [][]duel.ID{{1}, {2}, {}} {
				p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: winners}}, time.Now())
				check(p)
			}
		}
		t.Logf("%s: %.2f at worst", id, worst)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	if err := os.WriteFile(path+".new", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = os.Rename(path+".new", path)
}

func TestChoosingInstallingAndEditingAThemeInMidDuel(t *testing.T) {
	p := sitAt(t, fixture.Duel("", ""))
	p.typeText("sw")
	p.click("Menu", "Settings")
	p.await("High contrast")
	p.checkFit(false)
	p.click("Parchment")
	p.until("the theme changing", func() bool { return p.GUI.Theme.Name == "Parchment" })

	dropped := filepath.Join(t.TempDir(), "moss")
	write(t, filepath.Join(dropped, "theme.toml"), "name = 'Moss'\nauthor = 'Ann'")
	p.Drop([]string{dropped})
	p.await("by Ann")
	p.until("the theme changing", func() bool { return p.GUI.Theme.Name == "Moss" })
	p.click("Done")

	installed := filepath.Join(p.machine.Home, "themes", "moss")
	write(t, filepath.Join(installed, "snap.png"), "broken")
	p.await("snap.png: it is not a PNG")
	p.ahead = time.Minute
	write(t, filepath.Join(installed, "theme.toml"), "background = '#010203'")
	p.until("the colour changing", func() bool { return p.GUI.Marks[0].Colour.B == 3 })
	p.expect("!snap.png")

	if p.keys(input.Enter); p.Prefs.Theme != "moss" {
		t.Errorf("the settings have %q", p.Prefs.Theme)
	}
	if p.await("Turn 2 "); p.made(1) != "SW" {
		t.Errorf("made %s", p.made(1))
	}
	_ = p.Close()
	_ = os.RemoveAll(installed)
	open(t, p.machine.Home).await(`The theme "moss" cannot be used`)
}

func TestEveryDropGetsItsAnswer(t *testing.T) {
	p, from := open(t, t.TempDir()), t.TempDir()
	drop := func(names ...string) {
		for i, name := range names {
			names[i] = filepath.Join(from, name)
		}
		p.Drop(names)
	}
	for _, file := range []string{"flawed/snap.png", "a/theme.toml", "b/theme.toml", "notes.txt"} {
		write(t, filepath.Join(from, file), "")
	}
	drop("flawed")
	p.await("snap.png: it is empty")
	p.expect("The theme flawed is installed")

	drop("a", "notes.txt", "b", "gone")
	p.until("the last being worn", func() bool { return p.GUI.Theme.ID == "b" })
	p.expect("2 themes are installed", `"notes.txt" cannot be installed: it is neither a folder nor a .zip. Nor can 1 more.`, "!snap.png")

	for name := range strings.FieldsSeq("one two three four five six") {
		drop(name)
		p.await(`"` + name + `" cannot be installed: there is no such folder or .zip on this computer.`)
	}
}

func TestManyThemesByKeyboardAndOneThatIsBroken(t *testing.T) {
	const long = "The Most Excellent and Lamentable Theme of Wizards"
	home := t.TempDir()
	manifest := func(n int) string { return filepath.Join(home, "themes", fmt.Sprintf("t%02d", n), "theme.toml") }
	for n := 1; n < 20; n++ {
		write(t, manifest(n), fmt.Sprintf("name = '%s %d'", long, n))
	}
	write(t, manifest(20), "format = 2")
	write(t, filepath.Join(home, "settings.toml"), "theme = 'T09'")
	p := open(t, home)
	p.click("Settings")
	p.await("Themes 9 to 12 of 23")
	p.checkFit(true)

	p.keys(input.Tab, input.Tab, input.Tab, input.PageDown, input.Right)
	p.expect("Themes 11 to 14 of 23", long+" 11")
	p.keys(input.Enter)
	p.until("the choice", func() bool { return p.Prefs.Theme == "t11" })

	p.keys(input.End, input.Enter, input.Escape)
	if p.await("from a newer Spellcast"); p.Prefs.Theme != "t11" {
		t.Errorf("the settings have %q", p.Prefs.Theme)
	}
	write(t, manifest(11), "name = 'Edited'")
	p.until("the worn theme being loaded again", func() bool { return p.GUI.Theme.Name == "Edited" })
}

func TestTheLeftHandAndTheSwitches(t *testing.T) {
	p := sitAt(t, fixture.Duel("SS", ""))
	count := func(match func(scene.Mark) bool) int {
		return len(slices.DeleteFunc(slices.Clone(p.GUI.Marks), func(m scene.Mark) bool { return !match(m) }))
	}
	tiles := func(m scene.Mark) bool { return m.Colour == p.GUI.Colours.Snap && m.Rect.H > 30 }
	badges := func(m scene.Mark) bool { return m.Text == "S" && m.Colour == p.GUI.Colours.OnBadge }
	if count(tiles) != 2 || count(badges) != 2 || count(func(m scene.Mark) bool { return m.Text == "snap-left" }) != 1 {
		t.Errorf("there are %d tiles and %d badges", count(tiles), count(badges))
	}
	folder := t.TempDir()
	write(t, filepath.Join(folder, "theme.toml"), "letter-badge = false\ncoloured-tile = false")
	p.Drop([]string{folder})
	p.until("both going", func() bool { return count(tiles)+count(badges) == 0 })
}

func (p *player) heard() string {
	var cues []string
	for _, sound := range p.TakeSounds() {
		cues = append(cues, sound.Cue)
	}
	return strings.Join(cues, " ")
}

func TestCuesKeepTimeWithTheAnimation(t *testing.T) {
	// A Lightning Bolt comes back from a mirror, a Missile meets a Shield, and Blue's goblin strikes.
	p := sitAt(t, fixture.Duel("S- F- W- D- F- F- DS", "-- -- -- -- -- -- CC WW", "-- -- -- -- -- -- -- K-"))
	p.Prefs.Animation = settings.Normal
	p.do()
	p.heard()
	if p.typeText("dd"); p.heard() != "pick pick" {
		t.Error("picking is not heard")
	}
	p.keys(input.Enter)
	now := time.Now()
	for p.Step(now, p.bounds, nil); !p.shows("Turn 9  ·  Choose"); {
		p.Step(now, p.bounds, nil)
	}
	first := map[string]time.Duration{}
	for passed := time.Duration(0); passed < 3*time.Second; passed += 10 * time.Millisecond {
		p.Step(now.Add(passed), p.bounds, nil)
		for cue := range strings.FieldsSeq(p.heard()) {
			if _, again := first[cue]; !again {
				first[cue] = passed
			}
			if cue == "hit" && !p.shows("−") {
				t.Errorf("at %v a hit is heard but not seen", passed)
			}
		}
	}
	order := []string{"lightning", "reflection", "hit", "goblin", "your-turn"}
	for i, cue := range order[1:] {
		if first[cue] <= first[order[i]] || first[order[i]] == 0 {
			t.Fatalf("they come at %v", first)
		}
	}
}

func TestCatchingUpIsSilent(t *testing.T) {
	home := t.TempDir()
	p := still(t, home)
	p.click("Duel the apprentice")
	p.awaitQuestion()
	for range 4 {
		p.turn("k-")
	}
	if p.do(); !strings.HasPrefix(p.heard(), "your-turn pick pick") {
		t.Error("the duel itself is silent")
	}
	_ = p.Close()
	p = open(t, home)
	p.await("Continue")
	p.keys(input.Enter)
	p.awaitQuestion()
	p.ahead = time.Minute
	p.do()
	if cues := p.heard(); cues != "" {
		t.Error(cues)
	}
}

func TestALowClockChatAndTheEndAreHeardOnce(t *testing.T) {
	p, rival := sitWith(t, 60, false)
	p.Prefs.Animation = settings.Off
	rival.Say("Hello")
	p.await("Red: Hello")
	p.ahead = 52 * time.Second
	p.do()
	p.do()
	p.ahead = 0
	rival.Resign()
	p.turn("--")
	p.await("Victory")
	if got := p.heard(); got != "your-turn chat clock-low pick pick victory" && got != "chat your-turn clock-low pick pick victory" {
		t.Error(got)
	}
}
