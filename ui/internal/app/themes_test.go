package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// writeFile saves a file by renaming it into place, as editors do.
func writeFile(t *testing.T, path, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	if err := os.WriteFile(path+".new", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = os.Rename(path+".new", path)
}

func TestChoosingInstallingAndEditingAThemeInMidDuel(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("", ""))
	p.typeText("sw")
	p.click("Menu", "Settings")
	p.waitForText("High contrast")
	p.checkFit(false)
	p.click("Parchment")
	p.waitUntil("the theme to change", func() bool { return p.GUI.Theme.Name == "Parchment" })

	dropped := filepath.Join(t.TempDir(), "moss")
	writeFile(t, filepath.Join(dropped, "theme.toml"), "name = 'Moss'\nauthor = 'Ann'")
	p.Drop([]string{dropped})
	p.waitForText("by Ann")
	p.waitUntil("the theme to change", func() bool { return p.GUI.Theme.Name == "Moss" })
	p.click("Done")

	installed := filepath.Join(p.machine.Home, "themes", "moss")
	writeFile(t, filepath.Join(installed, "snap.png"), "broken")
	p.waitForText("snap.png: it is not a PNG")
	p.clockOffset = time.Minute
	writeFile(t, filepath.Join(installed, "theme.toml"), "background = '#010203'")
	p.waitUntil("the colour to change", func() bool { return p.GUI.Marks[0].Colour.B == 3 })
	p.expect("!snap.png")

	p.press(input.Enter)
	if p.Prefs.Theme != "moss" {
		t.Errorf("the settings have %q", p.Prefs.Theme)
	}
	p.waitForText("Turn 2 ")
	if p.lastGestures(1) != "SW" {
		t.Errorf("made %s", p.lastGestures(1))
	}
	_ = p.Close()
	_ = os.RemoveAll(installed)
	newPlayer(t, p.machine.Home).waitForText(`The theme "moss" cannot be used`)
}

func TestEveryDropGetsItsAnswer(t *testing.T) {
	p, from := newPlayer(t, t.TempDir()), t.TempDir()
	drop := func(names ...string) {
		for i, name := range names {
			names[i] = filepath.Join(from, name)
		}
		p.Drop(names)
	}
	for _, file := range []string{"flawed/snap.png", "a/theme.toml", "b/theme.toml", "notes.txt"} {
		writeFile(t, filepath.Join(from, file), "")
	}
	drop("flawed")
	p.waitForText("snap.png: it is empty")
	p.expect("The theme flawed is installed")

	drop("a", "notes.txt", "b", "gone")
	p.waitUntil("the last theme to be applied", func() bool { return p.GUI.Theme.ID == "b" })
	p.expect("2 themes are installed", "!snap.png")
	p.expect(`"notes.txt" cannot be installed: it is neither a folder nor a .zip. Nor can 1 more.`)

	for name := range strings.FieldsSeq("one two three four five six") {
		drop(name)
		p.waitForText(`"` + name + `" cannot be installed: there is no such folder or .zip on this computer.`)
	}
}

func TestManyThemesByKeyboardAndOneThatIsBroken(t *testing.T) {
	const long = "The Most Excellent and Lamentable Theme of Wizards"
	home := t.TempDir()
	manifest := func(n int) string { return filepath.Join(home, "themes", fmt.Sprintf("t%02d", n), "theme.toml") }
	for n := 1; n < 20; n++ {
		writeFile(t, manifest(n), fmt.Sprintf("name = '%s %d'", long, n))
	}
	writeFile(t, manifest(20), "format = 2")
	writeFile(t, filepath.Join(home, "settings.toml"), "theme = 'T09'")
	p := newPlayer(t, home)
	p.click("Settings")
	p.waitForText("Themes 9 to 12 of 23")
	p.checkFit(true)

	p.press(input.Tab, input.Tab, input.Tab, input.PageDown, input.Right)
	p.expect("Themes 11 to 14 of 23", long+" 11")
	p.press(input.Enter)
	p.waitUntil("the choice", func() bool { return p.Prefs.Theme == "t11" })

	p.press(input.End, input.Enter, input.Escape)
	p.waitForText("from a newer Spellcast")
	if p.Prefs.Theme != "t11" {
		t.Errorf("the settings have %q", p.Prefs.Theme)
	}
	writeFile(t, manifest(11), "name = 'Edited'")
	p.waitUntil("the theme in use to be reloaded", func() bool { return p.GUI.Theme.Name == "Edited" })
}

func TestTheLeftHandAndTheSwitches(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("SS", ""))
	count := func(match func(scene.Mark) bool) int {
		return len(slices.DeleteFunc(slices.Clone(p.GUI.Marks), func(m scene.Mark) bool { return !match(m) }))
	}
	tiles := func(m scene.Mark) bool { return m.Colour == p.GUI.Colours.Snap && m.Rect.H > 30 }
	badges := func(m scene.Mark) bool { return m.Text == "S" && m.Colour == p.GUI.Colours.OnBadge }
	if count(tiles) != 2 || count(badges) != 2 || count(func(m scene.Mark) bool { return m.Text == "snap-left" }) != 1 {
		t.Errorf("there are %d tiles and %d badges", count(tiles), count(badges))
	}
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "theme.toml"), "letter-badge = false\ncoloured-tile = false")
	p.Drop([]string{folder})
	p.waitUntil("the tiles and badges to go", func() bool { return count(tiles)+count(badges) == 0 })
}
